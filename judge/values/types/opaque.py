"""Every object that is not plain data. Only the name of its class is sent."""

from collections.abc import Iterable
from typing import Any

from judge.values.value_type import Encode, Show, ValueType


class Opaque:
    """Stands for an object that is not plain data."""

    def __init__(self, type_name: str) -> None:
        self.type_name = type_name


class _Opaque(ValueType):
    classes, mark = ("builtins.object",), 5

    def encode(self, value: Any, encode_part: Encode) -> object:
        return self.marked(self.name(value))

    def decode(self, fields: list[Any]) -> object:
        return Opaque(str.__getitem__(fields[0], slice(80)))

    def name(self, value: Any) -> str:
        return value.type_name if type(value) is Opaque else type(value).__name__

    def show(self, value: Any, show_part: Show) -> Iterable[str]:
        return [f"<{self.name(value)} object>"]


OPAQUE = _Opaque()
TYPES = (OPAQUE,)
