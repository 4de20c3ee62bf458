"""Pairs the items of two collections that may come in any order."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from judge.values.codec import Series, is_array


def first_unpaired(
    expected: Sequence[Any], got: Sequence[Any], matches: Callable[[Any, Any], bool]
) -> tuple[int | None, int | None]:
    """The index of an item on each side that has no partner; both None if all have one."""
    left_keys, right_keys = (
        [_sort_key(item) for item in expected],
        [_sort_key(item) for item in got],
    )
    twins = defaultdict(list)
    for right, key in enumerate(right_keys):
        twins[key].append(right)
    partner_of: dict[int, int] = {}
    waiting = []
    for left, key in enumerate(left_keys):
        if twins[key] and matches(expected[left], got[twins[key][-1]]):
            partner_of[twins[key].pop()] = left
        else:
            waiting.append(left)

    def free() -> list[int]:
        return sorted(set(range(len(got))) - partner_of.keys(), key=right_keys.__getitem__)

    # Sorting lines up nearly all items that differ only by rounding.
    waiting.sort(key=left_keys.__getitem__)
    for left, right in zip(waiting, free()):
        if matches(expected[left], got[right]):
            partner_of[right] = left
    paired = set(partner_of.values())
    for left in waiting:
        if left not in paired and not _make_room(left, expected, got, matches, partner_of):
            return left, next(iter(free()), None)
    return None, next(iter(free()), None)


def _make_room(
    start: int,
    expected: Sequence[Any],
    got: Sequence[Any],
    matches: Callable[[Any, Any], bool],
    partner_of: dict[int, int],
) -> bool:
    """Finds an augmenting path: under a tolerance, the first fit may not be the right one."""
    reached_from: dict[int, tuple[int, int | None]] = {}
    queue: list[tuple[int, int | None]] = [(start, None)]
    for left, held in queue:
        for right in range(len(got)):
            if right in reached_from or not matches(expected[left], got[right]):
                continue
            reached_from[right] = (left, held)
            if right in partner_of:
                queue.append((partner_of[right], right))
                continue
            step: int | None = right
            while step is not None:
                partner_of[step], step = reached_from[step]
            return True
    return False


def _sort_key(value: Any, depth: int = 0) -> tuple[Any, ...]:
    """Orders any plain values, and is equal for those that may match exactly."""
    if type(value) in (int, float, bool):
        return (0, value) if value == value else (1,)
    if type(value) in (str, bytes):
        return (2, value) if type(value) is str else (3, value)
    if type(value) is complex:
        return (4, _sort_key(value.real), _sort_key(value.imag))
    if type(value) is Series:
        value = value.items
    elif type(value) is dict:
        value = list(value.items())
    elif is_array(value):
        value = value.tolist()
    if type(value) in (list, tuple, set, frozenset) and depth < 6:
        keys = [_sort_key(item, depth + 1) for item in value]
        return (5, tuple(sorted(keys)), tuple(keys) if type(value) in (list, tuple) else ())
    return (6,)
