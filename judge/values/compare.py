"""Decides whether a value is the expected one, and says where and how it differs."""

import cmath
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

from judge.values.codec import CUT_ITERATOR, ITERATOR, Iterated, is_array
from judge.values.display import a_type, counted, show, type_name
from judge.values.grouping import Tolerance
from judge.values.kinds import ANY, Kind, alternatives, item_kind, narrow
from judge.values.pairing import Matcher, first_unpaired

_NUMBERS = (int, float, complex)
_SETS = (set, frozenset)


class CompareOptions(NamedTuple):
    relative: float = 0.0
    absolute: float = 0.0
    any_order: int = 0  # How many levels, from the outside, may come in any order.
    any_sequence: bool = False


class Difference(NamedTuple):
    path: str
    complaint: str
    advice: str = ""
    wrong_type: bool = False

    def sentence(self, subject: str = "result") -> str:
        lead = "The result" if subject == "result" and not self.path else subject + self.path
        return f"{lead} {self.complaint}.{' ' if self.advice else ''}{self.advice}"

    def inside(self, key: object) -> "Difference":
        return self._replace(path=f"[{show(key, 40)}]{self.path}")


def compare(expected: Any, got: Any, rules: CompareOptions, kind: Kind = ANY) -> Difference | None:
    return _Comparison(rules).values(expected, got, kind, 0)


def _differs(expected: object, got: object) -> Difference:
    if isinstance(expected, str | bytes) and isinstance(got, str | bytes) and len(expected) > 40:
        pairs = enumerate(zip(expected, got))
        at = next((index for index, (a, b) in pairs if a != b), min(len(expected), len(got)))
        found, wanted = show(got[at : at + 20]), show(expected[at : at + 20])
        return Difference(f"[{at}:{max(min(at + 20, len(got)), at)}]", f"is {found}, not {wanted}")
    if type(expected) is type(got) is int and show(expected, 60) == show(got, 60):
        return Difference("", f"is off by {show(got - expected, 60)}")
    return Difference("", f"is {show(got, 60)}, not {show(expected, 60)}")


def _wrong_type(expected: object, got: object) -> Difference:
    advice = ""
    if type(expected) is list and is_array(got):
        advice = "Convert it with .tolist()."
    elif type(expected) in _NUMBERS and is_array(got):
        advice = f"Convert it with {type_name(expected)}(...)."
    elif is_array(expected) and type(got) in (list, tuple):
        advice = "Convert it with np.array(...)."
    elif type(expected) is int and type(got) in (float, bool):
        advice = "Convert it with int(...)."
    elif type(expected) in (list, tuple, set) and type(got) in (list, tuple, set, Iterated):
        advice = f"Convert it with {type_name(expected)}(...)."
    value = f" ({show(got, 30)})" if type(got) in (*_NUMBERS, bool, str) else ""
    return Difference("", f"is {a_type(got)}{value}, not {a_type(expected)}", advice, True)


class _Comparison:
    def __init__(self, rules: CompareOptions) -> None:
        self.rules = rules

    def values(self, expected: Any, got: Any, kind: Kind, depth: int) -> Difference | None:
        if type(expected) in _NUMBERS:
            return self._numbers(expected, got, kind)
        if type(got) is Iterated and _is_cut(got) != _is_cut(expected):
            read = counted(len(got.items), "item")
            if _is_cut(expected):
                return Difference("", f"ends after {read}, but should go on")
            return Difference("", f"goes on past {read}, which is as far as a generator is read")
        if type(expected) is Iterated:
            expected = expected.items
            got = got.items if type(got) is Iterated else got
        elif type(got) is Iterated and got.type_name == ITERATOR and kind.name != "list":
            got = got.items if type(expected) is list else got
        found = ANY if kind is ANY else narrow(kind, expected) or ANY
        if self.rules.any_sequence or found.name == "sequence":
            left, right = as_list(expected), as_list(got)
            if left is not None and right is not None:
                return self._sequences(left, right, found, depth)
        if type(expected) in _SETS and type(got) in _SETS:
            return self._unordered(list(expected), list(got), found, depth)
        if type(expected) is not type(got):
            return _wrong_type(expected, got)
        if type(expected) in (list, tuple):
            return self._sequences(expected, got, found, depth)
        if type(expected) is dict:
            return self._dicts(expected, got, found, depth)
        if is_array(expected):
            return self._arrays(expected, got, found, depth)
        return None if expected == got else _differs(expected, got)

    def _numbers(self, expected: Any, got: Any, kind: Kind) -> Difference | None:
        if type(got) not in _NUMBERS or (type(got) is complex and type(expected) is not complex):
            return _wrong_type(expected, got)
        whole = kind is not ANY and _only_whole(kind)
        if whole and type(got) is not int:
            return _wrong_type(0, got)
        if expected == got or (not whole and self._close(expected, got)):
            return None
        return _differs(expected, got)

    def _close(self, expected: Any, got: Any) -> bool:
        try:
            if cmath.isnan(expected):
                return cmath.isnan(got)
            relative, absolute = self.rules.relative, self.rules.absolute
            if not (relative or absolute) or cmath.isinf(expected):
                return False
            return bool(abs(expected - got) <= max(absolute, relative * abs(expected)))
        except OverflowError:
            return False

    def _sequences(
        self, expected: Sequence[Any], got: Sequence[Any], kind: Kind, depth: int
    ) -> Difference | None:
        if depth < self.rules.any_order:
            return self._unordered(expected, got, kind, depth)
        if len(expected) != len(got):
            return Difference("", f"has {counted(len(got), 'item')}, not {len(expected):,}")
        inner = item_kind(kind, 0) if kind.parts else ANY
        for index, (left, right) in enumerate(zip(expected, got)):
            if type(left) is type(right) and type(left) in (int, float, str) and left == right:
                continue
            inner = item_kind(kind, index) if kind.name == "record" else inner
            if difference := self.values(left, right, inner, depth + 1):
                return difference.inside(index)
        return None

    def _unordered(
        self, expected: Sequence[Any], got: Sequence[Any], kind: Kind, depth: int
    ) -> Difference | None:
        inner = ANY if kind.name == "record" else item_kind(kind, 0)
        missing, extra = self._unpaired(expected, got, self._matcher(inner, depth))
        if missing is not None and extra is not None:
            difference = self.values(expected[missing], got[extra], inner, depth + 1)
            if difference and difference.wrong_type:
                return difference._replace(path=f"[…]{difference.path}")
        complaints = [] if missing is None else [f"lacks {show(expected[missing], 60)}"]
        complaints += [] if extra is None else [f"has an extra {show(got[extra], 60)}"]
        return Difference("", " and ".join(complaints)) if complaints else None

    def _unpaired(
        self, expected: Sequence[Any], got: Sequence[Any], matches: Matcher
    ) -> tuple[int | None, int | None]:
        tolerance = Tolerance(self.rules.relative, self.rules.absolute)
        return first_unpaired(expected, got, matches, tolerance)

    def _matcher(self, kind: Kind, depth: int) -> Matcher:
        return lambda left, right: self.values(left, right, kind, depth + 1) is None

    def _dicts(
        self, expected: dict[Any, Any], got: dict[Any, Any], kind: Kind, depth: int
    ) -> Difference | None:
        key_kind, value_kind = item_kind(kind, 0), item_kind(kind, 1)
        if expected.keys() != got.keys():
            return self._unequal_keys(expected, got, key_kind, value_kind, depth)
        own_keys = {key: key for key in got}  # Python finds the key 1 under True and 1.0.
        for key, item in expected.items():
            own = own_keys[key]
            is_same = type(key) is type(own) and type(key) in (int, str)
            if not is_same and (difference := self.values(key, own, key_kind, sys.maxsize)):
                return difference._replace(
                    path="", complaint=f"has a key that {difference.complaint}"
                )
            if difference := self.values(item, got[key], value_kind, depth + 1):
                return difference.inside(key)
        return None

    def _unequal_keys(
        self, expected: dict[Any, Any], got: dict[Any, Any], keys: Kind, items: Kind, depth: int
    ) -> Difference | None:
        """Keys that Python finds unequal still match if they are NaN or within the tolerance."""
        same_key, same_item = self._matcher(keys, sys.maxsize), self._matcher(items, depth)
        missing, extra = self._unpaired(list(expected), list(got), same_key)
        if missing is not None:
            return Difference("", f"lacks the key {show(list(expected)[missing], 60)}")
        if extra is not None:
            return Difference("", f"has an extra key {show(list(got)[extra], 60)}")
        missing, _ = self._unpaired(
            list(expected.items()),
            list(got.items()),
            lambda left, right: same_key(left[0], right[0]) and same_item(left[1], right[1]),
        )
        if missing is None:
            return None
        key = list(expected)[missing]
        return Difference("", f"is not {show(expected[key], 60)}").inside(key)

    def _arrays(self, expected: Any, got: Any, kind: Kind, depth: int) -> Difference | None:
        import numpy

        if expected.shape != got.shape:
            return Difference("", f"has shape {got.shape}, not {expected.shape}")
        inner = item_kind(kind, 0)
        if inner.name == "int" and got.dtype.kind not in "iu" and got.size:
            return Difference("", f"holds {got.dtype}, not integers", "Use .astype(int).", True)
        if expected.dtype == got.dtype and expected.dtype.kind in "iufb":
            with numpy.errstate(all="ignore"):
                same = expected == got
                if expected.dtype == "float64":
                    slack = numpy.maximum(self.rules.absolute, self.rules.relative * abs(expected))
                    same = same | (numpy.isfinite(expected) & (abs(expected - got) <= slack))
            if same.all():
                return None
        for _ in range(expected.ndim):
            inner = Kind("list", (inner,))
        return self.values(expected.tolist(), got.tolist(), inner, depth)


def _is_cut(value: Any) -> bool:
    return type(value) is Iterated and value.type_name == CUT_ITERATOR


def _only_whole(kind: Kind) -> bool:
    return all(option.name not in ("any", "float", "complex") for option in alternatives(kind))


def as_list(value: Any) -> Sequence[Any] | None:
    if type(value) is Iterated:
        return value.items
    if is_array(value) and value.ndim:
        return list(value.tolist())
    return value if type(value) in (list, tuple) else None
