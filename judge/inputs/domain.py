"""The inputs that a problem allows: its types, sizes, bounds and filter."""

import math
import operator
from collections.abc import Sequence
from copy import copy
from itertools import pairwise, starmap
from random import Random
from typing import Any, NamedTuple, Protocol

from judge.model import Argument, Axis, Bound, Inputs, Sizes
from judge.problem import expressions
from judge.values.declared import check_grid, narrow
from judge.values.display import a_type, counted, show
from judge.values.kinds import ANY, Kind, item_kind, spell
from judge.values.types import type_of


class Measured(NamedTuple):
    """The sizes and the numbers that an input has."""

    sizes: Sizes
    extremes: dict[str, tuple[float, float]]  # The least and greatest number in each argument.


class OutsideError(ValueError):
    """Arguments that the problem does not allow."""


class ProblemCode(Protocol):
    """The author's filters and generators, each named as in the YAML."""

    def filter_complaint(self, reference: str, arguments: Sequence[Any]) -> str | None: ...

    def generate(self, reference: str, rng: Random, sizes: Sizes) -> Any: ...


class Domain:
    """Tells whether a problem allows an input."""

    def __init__(self, inputs: Inputs, code: ProblemCode) -> None:
        self.code, self._filter = code, inputs.filter
        self.arguments, self.sizes, self.constraints = (
            inputs.arguments,
            inputs.sizes,
            inputs.constraints,
        )
        self.has_coded_blocks = any(block.strategy or block.generator for block in inputs.blocks)
        typed = [argument.kind != ANY for argument in self.arguments]
        self.is_typed = any(typed) and all(typed[: inputs.required])
        # Only then is every input that passes the checks one that the author meant to allow.
        self.is_complete = bool(self._filter) or (self.is_typed and not self.has_coded_blocks)
        self.is_inferred = False

    def over(self, names: Sequence[str]) -> "Domain":
        """The same rules, for some of the arguments or for these in another order."""
        other, declared = copy(self), {argument.name: argument for argument in self.arguments}
        other.arguments = tuple(declared.get(name, Argument(name)) for name in names)
        return other

    def complaint(self, arguments: Sequence[Any], further_filter: str = "") -> str | None:
        """Why these arguments are not allowed, or None if they are."""
        try:
            self.measure(arguments)
        except OutsideError as error:
            return str(error)
        for reference in (self._filter, further_filter):
            if reference and (complaint := self.code.filter_complaint(reference, arguments)):
                return complaint
        return None

    def broken_constraint(self, sizes: Sizes) -> str | None:
        for constraint in self.constraints:
            known = all(name in sizes for name in expressions.names_in(constraint))
            try:
                if known and not expressions.evaluate(constraint, sizes):
                    return constraint
            except (ArithmeticError, ValueError):
                return constraint
        return None

    def count_values(self, sizes: Sizes) -> int:
        """The most values that arguments of these sizes hold."""
        return sum(
            math.prod(sizes[axis] if isinstance(axis, str) else axis[1] for axis in shape)
            for shape in (argument.shape for argument in self.arguments)
        )

    def measure(self, arguments: Sequence[Any]) -> Measured:
        measured = Measured({}, {})
        for argument, value in zip(self.arguments, arguments):
            if argument.kind == ANY:
                continue
            walk = _Walk(argument, measured.sizes)
            walk.value(value, argument.kind, argument.shape, argument.name)
            _check_order(argument, value)
            if argument.name in self.sizes:
                walk.size(argument.name, value, f"{argument.name} is {value}")
            if walk.numbers:
                unordered = any(number != number for number in walk.numbers)
                ends = (float("nan"),) * 2 if unordered else (min(walk.numbers), max(walk.numbers))
                measured.extremes[argument.name] = ends
        for name, size in measured.sizes.items():
            least, most = self.sizes[name]
            if not least <= size <= most:
                raise OutsideError(f"{name} is {size:,}, outside its bounds {least:,} to {most:,}")
        if constraint := self.broken_constraint(measured.sizes):
            found = ", ".join(f"{name} = {size:,}" for name, size in measured.sizes.items())
            raise OutsideError(f"{found} breaks `{constraint}`")
        for argument in self.arguments:
            if argument.name in measured.extremes:
                _check_bounds(argument, *measured.extremes[argument.name], measured.sizes)
        return measured


def bound(limit: Bound, sizes: Sizes) -> float | None:
    """A bound's value, or None if there is none or it names a size that is not known."""
    if isinstance(limit, str) and not all(name in sizes for name in expressions.names_in(limit)):
        return None
    return None if limit is None else expressions.evaluate(limit, sizes)


def _check_bounds(argument: Argument, least: float, greatest: float, sizes: Sizes) -> None:
    low, high = bound(argument.min, sizes), bound(argument.max, sizes)
    if low is not None and not least >= low:
        raise OutsideError(f"{argument.name} holds {show(least)}, below its min of {low}")
    if high is not None and not greatest <= high:
        raise OutsideError(f"{argument.name} holds {show(greatest)}, above its max of {high}")


def _check_order(argument: Argument, value: Any) -> None:
    items: Any = type_of(value).as_list(value) if argument.unique or argument.sorted else None
    items = value if isinstance(value, str | bytes) else items
    if items is None:
        return
    if argument.unique and len({show(_plain(item), None) for item in items}) < len(items):
        raise OutsideError(f"{argument.name} repeats an item, but is declared unique")
    try:
        ascending = not argument.sorted or all(starmap(operator.le, pairwise(items)))
    except TypeError:
        ascending = False
    if not ascending:
        raise OutsideError(f"{argument.name} is not in order, but is declared sorted")


def _plain(item: Any) -> Any:
    """So that 1 and 1.0 count as a repeat."""
    if isinstance(item, list | tuple):
        return [_plain(part) for part in item]
    return int(item) if isinstance(item, float) and item.is_integer() else item


class _Walk:
    """Checks one argument's types and lengths, and collects its numbers."""

    def __init__(self, argument: Argument, sizes: Sizes) -> None:
        self.argument = argument
        self.sizes = sizes
        self.numbers: list[float] = []

    def value(self, value: Any, kind: Kind, shape: Sequence[Axis], path: str) -> None:
        found = narrow(kind, value)
        if found is None:
            raise OutsideError(f"{path} is {a_type(value)}, not {spell(kind)}")
        if type(value) in (int, float):
            self.numbers.append(value)
        elif type_of(value).is_grid:
            self._grid(value, found, shape, path)
        elif isinstance(value, list | tuple | set | frozenset | dict | str | bytes):
            if shape and found.name != "record":
                self._length(len(value), shape[0], path)
                shape = shape[1:]
            self._items(value, found, shape, path)

    def size(self, name: str, size: int, description: str) -> None:
        if self.sizes.setdefault(name, size) != size:
            raise OutsideError(f"{description}, but {name} is {self.sizes[name]:,} elsewhere")

    def _items(self, value: Any, kind: Kind, shape: Sequence[Axis], path: str) -> None:
        if isinstance(value, str | bytes):
            text = value if isinstance(value, str) else value.decode("latin-1")
            if self.argument.alphabet and (strange := set(text) - set(self.argument.alphabet)):
                raise OutsideError(f"{path} holds {min(strange)!r}, which is not in its alphabet")
        elif isinstance(value, dict):
            for key, item in value.items():
                self.value(key, item_kind(kind, 0), (), f"a key of {path}")
                self.value(item, item_kind(kind, 1), shape, f"{path}[{show(key, 20)}]")
        elif kind.name != "record" and _all_numbers(value, item_kind(kind, 0)):
            self.numbers += value
        else:
            for index, item in enumerate(value):
                self.value(item, item_kind(kind, index), shape, f"{path}[{index}]")

    def _grid(self, grid: Any, kind: Kind, shape: Sequence[Axis], path: str) -> None:
        if shape and len(grid.shape) != len(shape):
            found = counted(len(grid.shape), "dimension")
            raise OutsideError(f"{path} has {found}, not {len(shape)}")
        if difference := check_grid(grid, kind):
            raise OutsideError(f"{path} {difference.complaint}")
        for length, axis in zip(grid.shape, shape):
            self._length(length, axis, path)
        self.numbers += [one for one in type_of(grid).samples(grid) if type(one) in (int, float)]

    def _length(self, length: int, axis: Axis, path: str) -> None:
        if isinstance(axis, str):
            self.size(axis, length, f"{path} has length {length:,}")
        elif not axis[0] <= length <= axis[1]:
            wanted = axis[0] if axis[0] == axis[1] else list(axis)
            raise OutsideError(f"{path} has length {length:,}, but its shape says {wanted}")


def _all_numbers(items: Any, kind: Kind) -> bool:
    types = set(map(type, items))
    return (
        types <= {int, float}
        and kind.name != "literal"
        and all((found := narrow(kind, number(0))) and found.name != "literal" for number in types)
    )
