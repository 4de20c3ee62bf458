"""Decides whether a value is the expected one, and says where and how it differs."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from judge.values.declared import narrow
from judge.values.display import a_type, counted, show
from judge.values.kinds import ANY, Kind, item_kind
from judge.values.pairing import Matcher, first_unpaired
from judge.values.types import type_of
from judge.values.types.iterated import ITERATOR, Iterated, is_cut
from judge.values.types.objects import RecordWalk
from judge.values.types.scalars import NUMBERS
from judge.values.value_type import CompareOptions, Difference


def compare(
    expected: Any, got: Any, options: CompareOptions, kind: Kind = ANY
) -> Difference | None:
    return Comparison(options).values(expected, got, kind)


class Comparison:
    """Compares values at one level of nesting. Each value type calls it for its parts."""

    def __init__(self, options: CompareOptions, walk: RecordWalk | None = None) -> None:
        self.options, self.walk = options, walk or RecordWalk()

    def apart(self) -> "Comparison":
        """One whose pairing of records is forgotten afterwards."""
        return Comparison(self.options, RecordWalk(self.walk))

    @cached_property
    def inner(self) -> "Comparison":
        """For the level below this one."""
        levels = self.options.any_order
        return (
            Comparison(self.options._replace(any_order=levels - 1), self.walk) if levels else self
        )

    @cached_property
    def in_order(self) -> "Comparison":
        return Comparison(self.options._replace(any_order=0), self.walk)

    def values(self, expected: Any, got: Any, kind: Kind) -> Difference | None:
        if type(got) is Iterated and type(expected) not in NUMBERS:
            if is_cut(got) != is_cut(expected):
                return _unequal_ends(got)
            is_listed = type(expected) is list and got.type_name == ITERATOR and kind.name != "list"
            got = got.items if is_listed or type(expected) is Iterated else got
        expected = expected.items if type(expected) is Iterated else expected
        value_type = type_of(expected)
        if value_type.item_kinds:
            kind = ANY if kind.name == "any" else narrow(kind, expected) or ANY
            if self.options.any_sequence or kind.name == "sequence":
                left, right = value_type.as_list(expected), type_of(got).as_list(got)
                if left is not None and right is not None:
                    return self.sequences(left, right, kind)
        if not value_type.accepts(expected, got):
            return self.wrong_type(expected, got)
        return value_type.compare(expected, got, kind, self)

    def sequences(
        self, expected: Sequence[Any], got: Sequence[Any], kind: Kind
    ) -> Difference | None:
        if self.options.any_order:
            return self.unordered(expected, got, kind)
        if len(expected) != len(got):
            return Difference(f"has {counted(len(got), 'item')}, not {len(expected):,}")
        inner = item_kind(kind, 0)
        for index, (left, right) in enumerate(zip(expected, got)):
            if type(left) is type(right) and type(left) in (int, float, str) and left == right:
                continue
            inner = item_kind(kind, index) if kind.name == "record" else inner
            if difference := self.values(left, right, inner):
                return difference.inside(str(index))
        return None

    def unordered(
        self, expected: Sequence[Any], got: Sequence[Any], kind: Kind
    ) -> Difference | None:
        inner = ANY if kind.name == "record" else item_kind(kind, 0)
        missing, extra = self.unpaired(expected, got, self.inner.matcher(inner))
        if missing is not None and extra is not None:
            difference = self.inner.values(expected[missing], got[extra], inner)
            if difference and difference.wrong_type:
                return difference.inside("…")
        complaints = [] if missing is None else [f"lacks {self.show(expected[missing])}"]
        complaints += [] if extra is None else [f"has an extra {self.show(got[extra])}"]
        return Difference(" and ".join(complaints)) if complaints else None

    def unpaired(
        self, expected: Sequence[Any], got: Sequence[Any], matches: Matcher
    ) -> tuple[int | None, int | None]:
        self.walk.guesses += 1
        try:
            return first_unpaired(expected, got, matches, self.options)
        finally:
            self.walk.guesses -= 1

    def matcher(self, kind: Kind) -> Matcher:
        return lambda left, right: self.values(left, right, kind) is None

    def show(self, value: object, width: int = 60) -> str:
        return show(value, width)

    def unequal(self, expected: object, got: object) -> Difference:
        return Difference(f"is {self.show(got)}, not {self.show(expected)}")

    def wrong_type(self, expected: object, got: object) -> Difference:
        code = type_of(got).conversion(expected, got) or type_of(expected).conversion(expected, got)
        value = f" ({show(got, 30)})" if type(got) in (*NUMBERS, bool, str) else ""
        advice = code and f"Convert it with {code}."
        return Difference(f"is {a_type(got)}{value}, not {a_type(expected)}", "", advice, True)


def _unequal_ends(got: Iterated) -> Difference:
    read = counted(len(got.items), "item")
    if is_cut(got):
        return Difference(f"goes on past {read}, which is as far as a generator is read")
    return Difference(f"ends after {read}, but should go on")
