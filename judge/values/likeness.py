"""Orders plain values, and groups those that could match, so that few pairs are compared."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from judge.values.codec import Series, is_array

_MAX_DEPTH = 6
_NUMBERS = (int, float, bool, complex)
_CONTAINERS = (list, tuple, set, frozenset)
Key = tuple[Any, ...]


class Tolerance(NamedTuple):
    relative: float = 0.0
    absolute: float = 0.0


def sort_key(value: Any) -> Key:
    """Orders any plain values, and is equal for those that are the same."""
    return _key(value, lambda number: (number.real, number.imag), 0, in_order=True)


def alike_groups(
    left: Sequence[Any], right: Sequence[Any], tolerance: Tolerance
) -> Iterable[tuple[list[int], list[int]]]:
    """Indexes into each side. An item can match only within its group, under any rules."""
    label = _cluster_labels([*left, *right], tolerance) if any(tolerance) else _real_part
    groups: defaultdict[Key, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, items in enumerate((left, right)):
        for index, item in enumerate(items):
            groups[_key(item, label, 0, in_order=False)][side].append(index)
    return groups.values()


def _real_part(number: Any) -> Any:
    return number.real


def _cluster_labels(items: list[Any], tolerance: Tolerance) -> Callable[[Any], int]:
    """Numbers share a label if a chain of close ones joins them."""
    numbers: set[Any] = set()

    def note(number: Any) -> int:
        numbers.add(number)
        return 0

    for item in items:
        _key(item, note, 0, in_order=False)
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
    if type(value) is Series:
        value = value.items
    elif type(value) is dict:
        value = list(value.items())
    elif is_array(value):
        value = value.tolist()
    kind = type(value)
    if kind in _NUMBERS:
        return (0, label(value)) if value == value else (1,)
    if kind in (str, bytes):
        return (2, value) if kind is str else (3, value)
    if kind in _CONTAINERS and depth < _MAX_DEPTH:
        keys = [_key(item, label, depth + 1, in_order=in_order) for item in value]
        return 4, tuple(sorted(keys)), tuple(keys) if in_order and kind in (list, tuple) else ()
    return (5,)
