"""None, bools, numbers and text."""

import math
import struct
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import msgpack

from judge.values.kinds import Kind, alternatives
from judge.values.text import line_difference
from judge.values.value_type import CompareOptions, Difference, Encode, Show, ValueType, joined

if TYPE_CHECKING:
    from judge.values.compare import Comparison

MAX_DECIMAL_BITS = 12_000  # Python refuses to read or write much longer decimal numbers.
NUMBERS = (int, float, complex)
_LONG_TEXT, _EXCERPT, _END = 40, 20, "\n"


class _None(ValueType):
    classes, kinds = ("builtins.NoneType",), ("none",)


class _Bool(ValueType):
    classes, kinds = ("builtins.bool",), ("bool",)


class _Number(ValueType):
    def accepts(self, expected: Any, got: Any) -> bool:
        is_exact = type(expected) is int and type(got).__name__ in ("Decimal", "Fraction")
        return type(got) in (int, float, type(expected)) or (is_exact and got == expected)

    def compare(self, expected: Any, got: Any, kind: Kind, by: "Comparison") -> Difference | None:
        is_whole = kind.name != "any" and not any(
            option.name in ("any", "float", "complex") for option in alternatives(kind)
        )
        if is_whole and type(got) is not int:
            return by.wrong_type(0, got)
        if expected == got or (not is_whole and _is_close(expected, got, by.options)):
            return None
        if type(expected) is type(got) is int and by.show(expected) == by.show(got):
            return Difference(f"is off by {by.show(got - expected)}")
        return by.unequal(expected, got)


def _is_close(expected: Any, got: Any, options: CompareOptions) -> bool:
    try:
        if expected != expected:  # NaN
            return bool(got != got)
        if not (options.relative or options.absolute) or abs(expected) == math.inf:
            return False
        return bool(abs(expected - got) <= max(options.absolute, options.relative * abs(expected)))
    except OverflowError:
        return False


class _Int(_Number):
    classes, mark, kinds = ("builtins.int",), 6, ("int", "float", "complex")

    def encode(self, value: Any, encode_part: Encode) -> object:
        value = int.__int__(value)
        if -(1 << 63) <= value < 1 << 64:
            return value
        size = value.bit_length() // 8 + 1
        return msgpack.ExtType(self.mark, value.to_bytes(size, "little", signed=True))

    def decode(self, fields: list[Any]) -> object:
        return int.from_bytes(fields[0], "little", signed=True)

    def conversion(self, expected: Any, got: Any) -> str:
        return "int(...)" if type(expected) is int and type(got) in (float, bool) else ""

    def show(self, value: Any, show_part: Show) -> Iterable[str]:
        return [repr(value) if value.bit_length() <= MAX_DECIMAL_BITS else hex(value)]


class _Float(_Number):
    classes, kinds, constructors = ("builtins.float",), ("float", "complex"), {"float": float}

    def encode(self, value: Any, encode_part: Encode) -> object:
        return float.__float__(value)

    def show(self, value: Any, show_part: Show) -> Iterable[str]:
        return [repr(value) if math.isfinite(value) else f"float('{value}')"]


class _Complex(_Number):
    classes, mark, kinds = ("builtins.complex",), 7, ("complex",)
    constructors = {"complex": complex}

    def encode(self, value: Any, encode_part: Encode) -> object:
        return msgpack.ExtType(self.mark, struct.pack("<dd", value.real, value.imag))

    def decode(self, fields: list[Any]) -> object:
        return complex(*struct.unpack("<dd", fields[0]))

    def show(self, value: Any, show_part: Show) -> Iterable[str]:
        return joined("complex(", (value.real, value.imag), ")", show_part)


class _Str(ValueType):
    classes, kinds = ("builtins.str",), ("str",)

    def encode(self, value: Any, encode_part: Encode) -> object:
        return str.__getitem__(value, slice(None))

    def compare(self, expected: Any, got: Any, kind: Kind, by: "Comparison") -> Difference | None:
        if type(expected) is str and expected != got and "\n" in expected.rstrip("\n"):
            return Difference(f"differs: {line_difference(expected.split(_END), got.split(_END))}")
        if expected == got or len(expected) <= _LONG_TEXT:
            return super().compare(expected, got, kind, by)
        pairs = enumerate(zip(expected, got))
        at = next((index for index, (a, b) in pairs if a != b), min(len(expected), len(got)))
        excerpt = slice(at, at + _EXCERPT)
        difference = Difference(f"is {got[excerpt]!r}, not {expected[excerpt]!r}")
        return difference.inside(f"{at}:{at + len(got[excerpt])}")


class _Bytes(_Str):
    classes, kinds = ("builtins.bytes",), ("bytes",)

    def encode(self, value: Any, encode_part: Encode) -> object:
        return bytes(memoryview(value))


TYPES = _None(), _Bool(), _Int(), _Float(), _Complex(), _Str(), _Bytes()
