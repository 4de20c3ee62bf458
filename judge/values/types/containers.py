"""Lists, tuples, sets and dicts."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any

from judge.values.kinds import Kind, item_kind
from judge.values.value_type import Difference, Encode, Show, ValueType, joined

if TYPE_CHECKING:
    from judge.values.compare import Comparison


class _List(ValueType):
    classes = ("builtins.list",)
    kinds: tuple[str, ...] = ("list", "sequence", "iterator")
    item_kinds, is_sequence = 1, True
    plain: type = list

    def encode(self, value: Any, encode_part: Encode) -> object:
        return list(value)

    def decode(self, fields: list[Any]) -> object:
        return self.plain(fields)

    def parts(self, value: Any) -> Any:
        return value

    def build(self, items: list[Any], kind: Kind, shape: Sequence[int] | None = None) -> Any:
        return self.plain(items)

    def compare(self, expected: Any, got: Any, kind: Kind, by: "Comparison") -> Difference | None:
        return by.sequences(expected, got, kind)

    def conversion(self, expected: Any, got: Any) -> str:
        is_simple = {type(expected), type(got)} <= {list, tuple, set}
        return f"{type(expected).__name__}(...)" if is_simple else ""

    def show(self, value: Any, show_part: Show) -> Iterable[str]:
        return joined("[", value, "]", show_part)


class _Tuple(_List):
    classes, mark, kinds, plain = ("builtins.tuple",), 0, ("tuple", "record", "sequence"), tuple
    constructors = {"tuple": tuple}

    def encode(self, value: Any, encode_part: Encode) -> object:
        return self.marked(*value)

    def show(self, value: Any, show_part: Show) -> Iterable[str]:
        return joined("(", value, ",)" if len(value) == 1 else ")", show_part)


class _Set(_List):
    is_sequence = False

    def __init__(self, plain: type, mark: int) -> None:
        self.plain, self.mark, name = plain, mark, plain.__name__
        self.classes, self.kinds, self.constructors = (f"builtins.{name}",), (name,), {name: plain}

    def encode(self, value: Any, encode_part: Encode) -> object:
        """Sorts the members, so that equal sets have equal bytes whatever the hash seed.

        It works from the inside out. Otherwise each level would sort all those below it twice.
        """

        def member(item: Any) -> object:
            if isinstance(item, tuple):
                return _TUPLE.marked(*map(member, item))
            if isinstance(item, set | frozenset):
                owner = _SET if isinstance(item, set) else _FROZENSET
                return owner.marked(*sorted(map(member, item), key=encode_part))
            return item

        return member(value)

    def parts(self, value: Any) -> Any:
        return list(value)

    def accepts(self, expected: Any, got: Any) -> bool:
        return type(got) in (set, frozenset)

    def compare(self, expected: Any, got: Any, kind: Kind, by: "Comparison") -> Difference | None:
        return by.unordered(list(expected), list(got), kind)

    def show(self, value: Any, show_part: Show) -> Iterable[str]:
        if not value:
            return [f"{self.kinds[0]}()"]
        # Each member is written once. Writing it again to sort it would double the work per level.
        numbers = map(show_part, sorted(item for item in value if type(item) is int))
        others = sorted("".join(show_part(item)) for item in value if type(item) is not int)
        opening, closing = ("{", "}") if self.plain is set else ("frozenset({", "})")
        texts = chain(map("".join, numbers), others)
        return joined(opening, texts, closing, lambda text: [str(text)])


class _Dict(ValueType):
    classes, kinds, item_kinds = ("builtins.dict",), ("dict",), 2

    def encode(self, value: Any, encode_part: Encode) -> object:
        return dict(value.items())

    def parts(self, value: Any) -> Sequence[Any]:
        return list(value.values())

    def labels(self, value: Any) -> Sequence[Any]:
        return list(value)

    def rebuild(self, like: Any, parts: list[Any], labels: Sequence[Any]) -> Any:
        return dict(zip(labels, parts))

    def compare(self, expected: Any, got: Any, kind: Kind, by: "Comparison") -> Difference | None:
        if expected.keys() != got.keys():
            return _unequal_keys(expected, got, kind, by)
        key_kind, value_kind = item_kind(kind, 0), item_kind(kind, 1)
        own_keys = {key: key for key in got}  # Python finds the key 1 under True and 1.0.
        for key, item in expected.items():
            own = own_keys[key]
            is_same = type(key) is type(own) and type(key) in (int, str)
            if not is_same and (difference := by.in_order.values(key, own, key_kind)):
                complaint = f"has a key that {difference.complaint}"
                return difference._replace(path="", complaint=complaint)
            if difference := by.inner.values(item, got[key], value_kind):
                return difference.inside(by.show(key, 40))
        return None

    def show(self, value: Any, show_part: Show) -> Iterable[str]:
        def entry(key: object) -> Iterator[str]:
            return chain(show_part(key), [": "], show_part(value[key]))

        return joined("{", value, "}", entry)


def _unequal_keys(expected: Any, got: Any, kind: Kind, by: "Comparison") -> Difference | None:
    """Keys that Python finds unequal still match if they are NaN or within the tolerance."""
    same_key = by.in_order.matcher(item_kind(kind, 0))
    same_item, show = by.inner.matcher(item_kind(kind, 1)), by.show
    missing, extra = by.unpaired(list(expected), list(got), same_key)
    if missing is not None:
        return Difference(f"lacks the key {show(list(expected)[missing])}")
    if extra is not None:
        return Difference(f"has an extra key {show(list(got)[extra])}")
    missing, _ = by.unpaired(
        list(expected.items()),
        list(got.items()),
        lambda left, right: same_key(left[0], right[0]) and same_item(left[1], right[1]),
    )
    if missing is None:
        return None
    key = list(expected)[missing]
    return Difference(f"is not {show(expected[key])}").inside(show(key, 40))


_TUPLE, _SET, _FROZENSET = _Tuple(), _Set(set, 1), _Set(frozenset, 2)
TYPES = _List(), _TUPLE, _SET, _FROZENSET, _Dict()
