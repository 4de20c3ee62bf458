"""Members of an Enum, which are compared by name. An IntEnum or a StrEnum counts as its value."""

from typing import Any

from judge.values.value_type import Encode, ValueType


class Member:
    """Stands for one member of an Enum."""

    def __init__(self, enum: str, name: str) -> None:
        self.enum, self.name = enum, name

    def __eq__(self, other: object) -> bool:
        return type(other) is Member and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((self.enum, self.name))

    def __repr__(self) -> str:
        return f"{self.enum}.{self.name}"


class _Enum(ValueType):
    classes, mark = ("enum.Enum", "judge.Member"), 16

    def encode(self, value: Any, encode_part: Encode) -> object:
        return self.marked(self.name(value), str(value.name))

    def decode(self, fields: list[Any]) -> object:
        return Member(*(str.__getitem__(text, slice(200)) for text in fields))

    def group(self, value: Any) -> str:
        return repr(value)

    def name(self, value: Any) -> str:
        return value.enum if type(value) is Member else type(value).__name__


TYPES = (_Enum(),)
