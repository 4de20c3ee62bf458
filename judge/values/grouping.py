"""Orders plain values, and groups those that could match, so that few pairs are compared."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from numbers import Number
from typing import Any

from judge.values.types import type_of
from judge.values.value_type import CompareOptions

_MAX_DEPTH = 6
_LARGEST = 1e300
_NUMBERS = (int, float, bool, complex)
_CONTAINERS = (list, tuple, set, frozenset)
_BUILT_IN = {*_NUMBERS, *_CONTAINERS, str, bytes}
Key = tuple[Any, ...]


def sort_key(value: Any) -> Key:
    """Orders any plain values, and is equal for those that are the same."""
    return _key(value, lambda number: (number.real, number.imag), 0, in_order=True)


def alike_groups(
    left: Sequence[Any], right: Sequence[Any], tolerance: CompareOptions
) -> Iterable[tuple[list[int], list[int]]]:
    """Indexes into each side. An item can match only within its group, under any rules."""
    label = (
        _cluster_labels([*left, *right], tolerance)
        if (tolerance.relative or tolerance.absolute)
        else _real_part
    )
    groups: defaultdict[Key, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, items in enumerate((left, right)):
        for index, item in enumerate(items):
            groups[_key(item, label, 0, in_order=False)][side].append(index)
    return groups.values()


def coordinates_of(
    items: Sequence[Any], tolerance: CompareOptions
) -> tuple[list[list[float]], CompareOptions]:
    """Each item's numbers in ascending order. Where items match, those are within the tolerance
    that is given back."""
    rows = list(map(_numbers_in, items))

    def ascending(numbers: Iterable[Any]) -> list[float]:
        return sorted([float(max(-_LARGEST, min(number, _LARGEST))) for number in numbers])

    if not any(type(number) is complex for row in rows for number in row):
        return list(map(ascending, rows)), tolerance
    parts = [ascending(z.real for z in row) + ascending(z.imag for z in row) for row in rows]
    largest = max(math.hypot(*ascending((z.real, z.imag))) for row in rows for z in row)
    return parts, CompareOptions(0, max(tolerance.absolute, tolerance.relative * largest))


def _numbers_in(item: Any) -> list[Any]:
    if type(item) in _NUMBERS and item == item:
        return [item]
    numbers: list[Any] = []
    _key(item, numbers.append, 0, in_order=False)
    return numbers


def _as_plain_number(exact: Any) -> float:
    if exact != exact:
        return math.nan
    is_whole = abs(exact) != math.inf and exact == int(exact)
    return int(exact) if is_whole else float(max(-_LARGEST, min(exact, _LARGEST)))


def _real_part(number: Any) -> Any:
    return number.real


def _cluster_labels(items: list[Any], tolerance: CompareOptions) -> Callable[[Any], int]:
    """Numbers share a label if a chain of close ones joins them."""
    numbers = {number for item in items for number in _numbers_in(item)}
    if tolerance.relative >= 0.5 or any(type(number) is complex for number in numbers):
        return lambda _: 0
    labels, label, previous = {}, 0, 0
    for number in sorted(numbers):
        try:
            reach = max(tolerance.absolute, tolerance.relative * max(abs(number), abs(previous)))
            label += number - previous > 2 * reach
        except OverflowError:
            pass  # Too many in one group costs only time.
        labels[number], previous = label, number
    return labels.__getitem__


def _key(value: Any, label: Callable[[Any], Any], depth: int, *, in_order: bool) -> Key:
    if type(value) is dict:
        value = list(value.items())
    elif type(value) not in _BUILT_IN and (items := type_of(value).as_list(value)) is not None:
        value = items
    elif type(value) not in _BUILT_IN and isinstance(value, Number):  # A Decimal or a Fraction.
        value = _as_plain_number(value)
    kind = type(value)
    if kind in _NUMBERS:
        return (0, label(value)) if value == value else (1,)
    if kind in (str, bytes):
        return (2, value) if kind is str else (3, value)
    if kind in _CONTAINERS and depth < _MAX_DEPTH:
        keys = [_key(item, label, depth + 1, in_order=in_order) for item in value]
        return 4, tuple(sorted(keys)), tuple(keys) if in_order and kind in (list, tuple) else ()
    return 5, type_of(value).group(value)
