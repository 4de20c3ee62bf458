"""Pairs the items of two collections that may come in any order."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from judge.values.codec import encode
from judge.values.likeness import Tolerance, alike_groups, sort_key

Matcher = Callable[[Any, Any], bool]


def first_unpaired(
    expected: Sequence[Any], got: Sequence[Any], matches: Matcher, tolerance: Tolerance
) -> tuple[int | None, int | None]:
    """The index of an item on each side that has no partner; both None if all have one."""
    with suppress(TypeError, ValueError):  # Most right answers need only to be sorted.
        if len(expected) == len(got) and all(map(matches, sorted(expected), sorted(got))):
            return None, None
    lefts, rights = list(range(len(expected))), list(range(len(got)))
    if not any(tolerance):
        lefts, rights = _without_copies(expected, got)
    missing = extra = None
    ours, theirs = [expected[at] for at in lefts], [got[at] for at in rights]
    for left, right in alike_groups(ours, theirs, tolerance):
        if len(left) == len(right) == 1 and matches(ours[left[0]], theirs[right[0]]):
            continue
        pairing = _Pairing([ours[at] for at in left], [theirs[at] for at in right], matches)
        lonely, spare = pairing.first_unpaired()
        if missing is None and lonely is not None:
            missing = lefts[left[lonely]]
        if extra is None and spare is not None:
            extra = rights[right[spare]]
        if missing is not None and extra is not None:
            break
    return missing, extra


def _without_copies(expected: Sequence[Any], got: Sequence[Any]) -> tuple[list[int], list[int]]:
    """Only where matching is exact: under a tolerance, an item may be needed by another."""
    copies = defaultdict(list)
    for right, item in enumerate(got):
        copies[encode(item)].append(right)
    lefts = []
    for left, item in enumerate(expected):
        if found := copies.get(encode(item)):
            found.pop()
        else:
            lefts.append(left)
    return lefts, [right for found in copies.values() for right in found]


class _Pairing:
    """`left` is an index into the expected items, and `right` into the others."""

    def __init__(self, expected: Sequence[Any], got: Sequence[Any], matches: Matcher) -> None:
        self._expected, self._got, self._matches = expected, got, matches
        self._left_keys = [sort_key(item) for item in expected]
        self._right_keys = [sort_key(item) for item in got]
        self._in_order = sorted(range(len(got)), key=self._right_keys.__getitem__)
        self._partner_of: dict[int, int] = {}

    def first_unpaired(self) -> tuple[int | None, int | None]:
        waiting = self._line_up(self._pair_twins())
        missing = next((left for left in waiting if not self._make_room(left)), None)
        return missing, next(iter(self._free()), None)

    def _free(self) -> list[int]:
        return [right for right in self._in_order if right not in self._partner_of]

    def _pair_twins(self) -> list[int]:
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

    def _line_up(self, waiting: list[int]) -> list[int]:
        """Sorting lines up nearly all items that differ only by rounding."""
        still_waiting = []
        waiting = sorted(waiting, key=self._left_keys.__getitem__)
        for left, right in zip_longest(waiting, self._free()[: len(waiting)]):
            if right is not None and self._fit(left, right):
                self._partner_of[right] = left
            else:
                still_waiting.append(left)
        return still_waiting

    def _make_room(self, start: int) -> bool:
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
