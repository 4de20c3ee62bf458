"""Decimals and fractions."""

from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any

from judge.values.kinds import ANY, Kind
from judge.values.types.objects import OPAQUE
from judge.values.value_type import Difference, Encode, Show, ValueType, joined

if TYPE_CHECKING:
    from judge.values.compare import Comparison

_MAX_EXPONENT = 10_000  # A few characters can stand for a number with millions of digits.


def _decimal(text: Any) -> Any:
    number = import_module("decimal").Decimal(text)
    if number.is_snan() or abs(number.adjusted()) > _MAX_EXPONENT:
        raise ValueError("this Decimal is too large or too small")
    return number


def _fraction(numerator: Any = 0, denominator: Any = 1) -> Any:
    return import_module("fractions").Fraction(numerator, denominator)


class _Exact(ValueType):
    def accepts(self, expected: Any, got: Any) -> bool:
        """An int is exact too, and is what `sum` gives for no items."""
        return type(got) in (type(expected), int)

    def compare(self, expected: Any, got: Any, kind: Kind, by: "Comparison") -> Difference | None:
        if expected == got or (expected != expected and got != got):
            return None
        with suppress(ArithmeticError):
            if (by.options.relative or by.options.absolute) and not by.values(
                float(expected), float(got), ANY
            ):
                return None
        return by.unequal(expected, got)


class _Decimal(_Exact):
    classes, mark, kinds = ("decimal.Decimal",), 14, ("decimal",)
    constructors = {"Decimal": _decimal}

    def encode(self, value: Any, encode_part: Encode) -> object:
        if value.is_snan() or abs(value.adjusted()) > _MAX_EXPONENT:
            return OPAQUE.marked("Decimal of an extreme size")
        return self.marked(str(value))

    def decode(self, fields: list[Any]) -> object:
        return _decimal(str.__str__(fields[0]))

    def from_number(self, number: float) -> Any:
        return _decimal(f"{number:.2f}")


class _Fraction(_Exact):
    classes, mark, kinds = ("fractions.Fraction",), 15, ("fraction",)
    constructors = {"Fraction": _fraction}

    def encode(self, value: Any, encode_part: Encode) -> object:
        return self.marked(value.numerator, value.denominator)

    def decode(self, fields: list[Any]) -> object:
        return _fraction(*map(int.__index__, fields))

    def from_number(self, number: float) -> Any:
        return _fraction(round(number * 12), 12)

    def show(self, value: Any, show_part: Show) -> Iterable[str]:
        return joined("Fraction(", (value.numerator, value.denominator), ")", show_part)


TYPES = _Decimal(), _Fraction()
