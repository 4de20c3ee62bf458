"""Where a problem declares no types, guesses the inputs that it allows from its stored cases."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any

from judge.inputs.domain import Domain, ProblemCode
from judge.model import Argument, Problem, steps_of
from judge.values.codec import decode
from judge.values.kinds import ANY
from judge.values.places import has_length
from judge.values.type_hints import parse_kind
from judge.values.types import type_of

_LOWS = ("lo", "low", "lower", "min", "minimum", "start", "start")
_HIGHS = ("hi", "high", "upper", "max", "maximum", "end", "stop")
_SPARE_LENGTH = 8
_MAX_RECORD = 4
_SEQUENCES = (list, tuple)


def interval_ends(parameters: Sequence[str]) -> list[tuple[int, int]]:
    """The positions of pairs, such as `low` and `high`, whose names say that they are in order."""
    return [
        (first, second)
        for first, second in combinations(range(len(parameters)), 2)
        for low, high in zip(_LOWS, _HIGHS)
        if re.sub(rf"(?<![a-z]){low}(?![a-z])", high, parameters[first]) == parameters[second]
    ]


def search_domain(problem: Problem, declared: Domain) -> Domain:
    scripts = (steps_of(case.script) for case in problem.cases if not case.raises)
    calls = [
        decode(one[0].arguments) for one in scripts if problem.is_call(one) and not one[0].keywords
    ]
    is_declared = all(argument.kind != ANY for argument in declared.arguments)
    if is_declared or not calls or (declared.has_coded_blocks and not declared.is_complete):
        return declared
    return _InferredDomain(problem, declared.code, calls)


class _InferredDomain(Domain):
    def __init__(self, problem: Problem, code: ProblemCode, calls: list[list[Any]]) -> None:
        arguments, sizes = [], _Sizes()
        for position, argument in enumerate(problem.inputs.arguments):
            values = [given[position] for given in calls if position < len(given)]
            if argument.kind == ANY and values:
                kind, shape = parse_kind(hint_for(values)), tuple(sizes.shape(values))
                argument = Argument(argument.name, kind, shape, sorted=_always_sorted(values))
            arguments.append(argument)
        bounds = {**problem.inputs.sizes, **sizes.bounds}
        super().__init__(problem.inputs._replace(arguments=tuple(arguments), sizes=bounds), code)
        self.is_inferred = True
        self._ends = [
            ends
            for ends in interval_ends(problem.parameters)
            if all(_in_order(given, ends) for given in calls)
        ]

    def complaint(self, arguments: Sequence[Any], further_filter: str = "") -> str | None:
        if not all(_in_order(arguments, ends) for ends in self._ends):
            return "an interval's ends are out of order"
        return super().complaint(arguments, further_filter)


class _Sizes:
    """Gives one name to lengths that agree in every case."""

    def __init__(self) -> None:
        self.bounds: dict[str, tuple[int, int]] = {}
        self._names: dict[tuple[int, ...], str] = {}

    def shape(self, values: list[Any]) -> list[str]:
        shape: list[str] = []
        levels = [[value] for value in values]
        while all(_is_sized(item, len(shape)) for level in levels for item in level):
            lengths = [{len(item) for item in level} for level in levels]
            seen = set().union(*lengths)
            if not seen or any(len(found) > 1 for found in lengths):
                break
            key = (len(shape), *(min(found, default=-1) for found in lengths))
            name = self._names.setdefault(key, f"length {len(self._names)}")
            fixed = bool(shape) and len(seen) == 1  # Such as pairs.
            self.bounds[name] = (
                (min(seen), max(seen)) if fixed else (min(1, *seen), max(seen) + _SPARE_LENGTH)
            )
            shape.append(name)
            levels = [[inner for item in level for inner in item] for level in levels]
        return shape


def _is_sized(value: Any, depth: int) -> bool:
    is_grid = type_of(value).is_grid and has_length(value)
    return is_grid or type(value) is list or (type(value) is str and not depth)


def hint_for(values: list[Any]) -> str:
    by_type: dict[type, list[Any]] = {}
    for value in values:
        by_type.setdefault(type(value), []).append(value)
    return " | ".join(map(_hint_of_one_type, by_type.values())) or "int"


def _hint_of_one_type(values: list[Any]) -> str:
    first = values[0]
    name = "None" if first is None else type(first).__name__
    if (value_type := type_of(first)).is_grid:
        return f"{name}[{hint_for([item for one in values for item in value_type.samples(one)])}]"
    if not isinstance(first, list | tuple | set | frozenset | dict):
        return name
    items = [item for value in values for item in value]
    if isinstance(first, dict):
        inner = [item for one in values for item in one.values()]
        return f"dict[{hint_for(items)}, {hint_for(inner)}]"
    if not isinstance(first, tuple):
        return f"{name}[{hint_for(items)}]"
    if 0 < len(first) <= _MAX_RECORD and all(len(value) == len(first) for value in values):
        return f"tuple[{', '.join(hint_for(list(column)) for column in zip(*values))}]"
    return f"tuple[{hint_for(items)}, ...]"


def _always_sorted(values: list[Any]) -> bool:
    """Only on evidence: people type 1, 2, 3 without meaning that input is sorted."""
    with suppress(TypeError, ValueError):
        telling = [value for value in values if type(value) in _SEQUENCES and len(value) >= 3]
        return len(telling) >= 3 and all(list(value) == sorted(value) for value in values)
    return False


def _in_order(arguments: Sequence[Any], ends: tuple[int, int]) -> bool:
    with suppress(TypeError, ValueError, IndexError):
        return bool(arguments[ends[0]] <= arguments[ends[1]])
    return True
