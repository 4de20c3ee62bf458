"""Builds arguments from their declarations, out of a stream of whole-number choices."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile
from typing import Any

from judge.inputs.domain import Domain, bound
from judge.model import Argument, Axis, Block, Narrowing, Sizes
from judge.values.codec import encode
from judge.values.kinds import ANY, Kind, item_kind
from judge.values.types import BY_KIND

Choose = Callable[[int, int], int]  # A number between two bounds, both included.
DEFAULT_SPAN = 100
_FREE_LENGTH = (0, 8)
_ALPHABET = "abcde AB1,.é"
_DIGITS_OF_A_FLOAT = 4


def generate_arguments(domain: Domain, block: Block, sizes: Sizes, choose: Choose) -> list[Any]:
    declared = takewhile(lambda argument: argument.kind != ANY, domain.arguments)
    return [generate_value(argument, block, sizes, choose) for argument in declared]


def generate_value(argument: Argument, block: Block, sizes: Sizes, choose: Choose) -> Any:
    if argument.name in sizes:
        return sizes[argument.name]
    narrower = block.arguments.get(argument.name, block.values)
    return _Generator(argument, narrower, sizes, choose).whole()


class _Generator:
    def __init__(
        self, declared: Argument, narrower: Narrowing, sizes: Sizes, choose: Choose
    ) -> None:
        self.declared, self.sizes, self.choose = declared, sizes, choose
        texts = [one for one in narrower.often if isinstance(one, str)]
        self.pieces = [one for one in texts if set(one) <= set(declared.alphabet or one)]
        self.numbers = [one for one in narrower.often if not isinstance(one, str)]
        self.number_type = narrower.type
        self.step = narrower.step or declared.step
        self.alphabet = narrower.alphabet or declared.alphabet or _ALPHABET
        lows = [bound(limit, sizes) for limit in (declared.min, narrower.min)]
        highs = [bound(limit, sizes) for limit in (declared.max, narrower.max)]
        low = max((limit for limit in lows if limit is not None), default=None)
        high = min((limit for limit in highs if limit is not None), default=None)
        self.least, self.most = (
            -math.inf if low is None else low,
            math.inf if high is None else high,
        )
        span = max([DEFAULT_SPAN, *sizes.values()]) if declared.unique else DEFAULT_SPAN
        self.low = min(0, high or 0) - span if low is None else low
        self.high = max(0, self.low) + span if high is None else high

    def whole(self) -> Any:
        return self._value(self.declared.kind, self.declared.shape, outermost=True)

    def _value(self, kind: Kind, shape: Sequence[Axis], *, outermost: bool = False) -> Any:
        match kind.name:
            case "int" | "float":
                return self._number(kind.name == "int" or self.number_type == "int")
            case "none":
                return None
            case "bool":
                return bool(self.choose(0, 1))
            case "complex":
                return complex(self._number(False), self._number(False))
            case "literal":
                return self._pick(kind.parts)
            case "union":
                wanted = [part for part in kind.parts if part.name == self.number_type]
                return self._value(self._pick(wanted or kind.parts), shape, outermost=outermost)
            case "record":
                return tuple(self._value(part, shape) for part in kind.parts)
        if not BY_KIND[kind.name].item_kinds and kind.name not in ("str", "bytes"):
            return BY_KIND[kind.name].from_number(self._number(False))
        return self._container(kind, shape, outermost)

    def _container(self, kind: Kind, shape: Sequence[Axis], outermost: bool) -> Any:
        length = self._length(shape[0] if shape else _FREE_LENGTH)
        if BY_KIND[kind.name].is_grid:
            return self._grid(kind, [length, *map(self._length, shape[1:])], outermost)
        inner = item_kind(kind, 0)
        if kind.name in ("str", "bytes"):
            pieces = self.pieces if self.pieces and self.choose(0, 3) else []
            if pieces and not shape and self.choose(0, 1):
                length = 1
            elif not pieces or not self.choose(0, 2):
                pieces = [*pieces, *self.alphabet]
            inner = Kind("literal", tuple(pieces))
        distinct = kind.name in ("set", "frozenset", "dict") or (outermost and self.declared.unique)
        items = self._items(inner, () if kind.name == "dict" else shape[1:], length, distinct)
        if outermost and self.declared.sorted:
            items.sort()
        if kind.name == "dict":
            return {key: self._value(item_kind(kind, 1), shape[1:]) for key in items}
        if kind.name in ("str", "bytes"):
            text = "".join(items)[: length if shape else None]
            return text if kind.name == "str" else text.encode("latin-1", "replace")
        return BY_KIND[kind.name].build(items, kind)

    def _items(self, kind: Kind, shape: Sequence[Axis], length: int, distinct: bool) -> list[Any]:
        if not distinct:
            return [self._value(kind, shape) for _ in range(length)]
        found: dict[bytes, Any] = {}
        for _ in range(20 * length):
            item = self._value(kind, shape)
            found[encode(item)] = item
            if len(found) == length:
                break
        return list(found.values())

    def _grid(self, kind: Kind, lengths: list[int], outermost: bool) -> Any:
        flat = len(lengths) == 1 and outermost
        distinct = flat and self.declared.unique
        items = self._items(item_kind(kind, 0), (), math.prod(lengths), distinct)
        items = sorted(items) if flat and self.declared.sorted else items
        return BY_KIND[kind.name].build(items, kind, None if flat else lengths)

    def _length(self, axis: Axis) -> int:
        return self.sizes[axis] if isinstance(axis, str) else self.choose(*axis)

    def _pick(self, options: Sequence[Any]) -> Any:
        return options[self.choose(0, len(options) - 1)]

    def _number(self, whole: bool) -> float:
        if self.numbers and self.choose(0, 1):
            number = self._pick(self.numbers)
            if self.least <= number <= self.most:
                return int(number) if whole else float(number)
        first, last, numerator, denominator = _multiples(self.low, self.high, self.step, whole)
        multiple = self.choose(first, max(first, last)) * numerator
        return multiple if whole else multiple / denominator


@lru_cache(maxsize=256)
def _multiples(
    low: float, high: float, step: float | None, whole: bool
) -> tuple[int, int, int, int]:
    """Numbers are multiples of a step: they read well, and none is absurdly small by chance."""
    least, most = Fraction(str(low)), Fraction(str(high))
    if whole:
        spacing = Fraction(max(1, int(step or 1)))
    elif step:
        spacing = Fraction(str(step))
    else:
        width = (most - least) / 2 if most > least else abs(most) or 1
        spacing = Fraction(10) ** (math.floor(math.log10(width)) - _DIGITS_OF_A_FLOAT)
    first, last = math.ceil(least / spacing), math.floor(most / spacing)
    return first, last, spacing.numerator, spacing.denominator
