"""Pairs the items of two collections that may come in any order."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from judge.values.codec import Series, encode, is_array

Matcher = Callable[[Any, Any], bool]


def first_unpaired(
    expected: Sequence[Any], got: Sequence[Any], matches: Matcher
) -> tuple[int | None, int | None]:
    """The index of an item on each side that has no partner; both None if all have one."""
    pairing = _Pairing(expected, got, matches)
    waiting = pairing.line_up(pairing.pair_twins())
    missing = next((left for left in waiting if not pairing.make_room(left)), None)
    return missing, next(iter(pairing.free()), None)


class _Pairing:
    """`left` is an index into the expected items, and `right` into the others."""

    def __init__(self, expected: Sequence[Any], got: Sequence[Any], matches: Matcher) -> None:
        self._expected, self._got, self._matches = expected, got, matches
        self._left_keys = [_sort_key(item) for item in expected]
        self._right_keys = [_sort_key(item) for item in got]
        self._in_order = sorted(range(len(got)), key=self._right_keys.__getitem__)
        self._partner_of: dict[int, int] = {}

    def free(self) -> list[int]:
        return [right for right in self._in_order if right not in self._partner_of]

    def pair_twins(self) -> list[int]:
        """Gives those that are still waiting."""
        twins = defaultdict(list)
        for right, key in enumerate(self._right_keys):
            twins[key].append(right)
        waiting = []
        for left, key in enumerate(self._left_keys):
            if twins[key] and self._fit(left, twins[key][-1]):
                self._partner_of[twins[key].pop()] = left
            else:
                waiting.append(left)
        return waiting

    def line_up(self, waiting: list[int]) -> list[int]:
        """Sorting lines up nearly all items that differ only by rounding."""
        still_waiting = []
        waiting = sorted(waiting, key=self._left_keys.__getitem__)
        for left, right in zip_longest(waiting, self.free()[: len(waiting)]):
            if right is not None and self._fit(left, right):
                self._partner_of[right] = left
            else:
                still_waiting.append(left)
        return still_waiting

    def make_room(self, start: int) -> bool:
        """Finds an augmenting path: under a tolerance, the first fit may not be the right one."""
        reached_from: dict[int, tuple[int, int | None]] = {}
        queue: list[tuple[int, int | None]] = [(start, None)]
        searched: set[bytes] = set()
        for left, held in queue:
            if (same := encode(self._expected[left])) in searched:
                continue  # An equal item has reached all that this one could.
            searched.add(same)
            for right in self._nearest_first(left):
                if right in reached_from or not self._fit(left, right):
                    continue
                reached_from[right] = (left, held)
                if right in self._partner_of:
                    queue.append((self._partner_of[right], right))
                    continue
                step: int | None = right
                while step is not None:
                    self._partner_of[step], step = reached_from[step]
                return True
        return False

    def _nearest_first(self, left: int) -> Iterator[int]:
        order = self._in_order
        middle = bisect_left(order, self._left_keys[left], key=self._right_keys.__getitem__)
        for both in zip_longest(range(middle, len(order)), range(middle - 1, -1, -1)):
            yield from (order[at] for at in both if at is not None)

    def _fit(self, left: int, right: int) -> bool:
        return self._matches(self._expected[left], self._got[right])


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
