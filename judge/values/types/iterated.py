"""Ranges, deques, dict views and iterators, which are sent as the items that they gave."""

from collections.abc import Iterable, Sequence
from typing import Any

from judge.values.value_type import Encode, Show, ValueType, joined

# The type names for an iterator that was read to its end, and for one that was not.
ITERATOR, CUT_ITERATOR = "generator", "unfinished generator"


class Iterated:
    """The items that were read from a range, a deque, a dict view or an iterator."""

    def __init__(self, type_name: str, items: list[Any]) -> None:
        self.type_name = type_name
        self.items = items


def read_out(value: Any) -> Any:
    """The list of an Iterated's items. Any other value stays as it is."""
    return value.items if type(value) is Iterated else value


def is_cut(value: Any) -> bool:
    return type(value) is Iterated and value.type_name == CUT_ITERATOR


class _Iterated(ValueType):
    classes = (
        *(f"builtins.{name}" for name in ("range", "dict_keys", "dict_values", "dict_items")),
        *(f"collections.{name}" for name in ("deque", "KeysView", "ValuesView", "ItemsView")),
        *("judge.Iterated", "pandas.Index", "pandas.ExtensionArray"),
    )
    mark, is_sequence = 4, True

    def encode(self, value: Any, encode_part: Encode) -> object:
        return self.marked(self.name(value), *read_out(value))

    def decode(self, fields: list[Any]) -> object:
        return Iterated(str.__getitem__(fields[0], slice(80)), fields[1:])

    def parts(self, value: Any) -> Any:
        return value.items

    def rebuild(self, like: Any, parts: list[Any], labels: Sequence[Any]) -> Any:
        return Iterated(like.type_name, parts)

    def conversion(self, expected: Any, got: Any) -> str:
        return f"{type(expected).__name__}(...)" if type(expected) in (list, tuple, set) else ""

    def name(self, value: Any) -> str:
        return value.type_name if type(value) is Iterated else type(value).__name__

    def show(self, value: Any, show_part: Show) -> Iterable[str]:
        if not value.items:
            return [f"<empty {value.type_name}>"]
        return joined(f"<{value.type_name} of ", value.items, ">", show_part)


TYPES = (_Iterated(),)
