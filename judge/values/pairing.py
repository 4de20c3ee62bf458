"""Pairs the items of two collections that may come in any order."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice, zip_longest
from typing import Any

from judge.values.codec import encode
from judge.values.grouping import alike_groups, sort_key
from judge.values.nearby import Nearby
from judge.values.value_type import CompareOptions

Matcher = Callable[[Any, Any], bool]
_FEW_WAITING = 2
_FEW_CANDIDATES = 100


def first_unpaired(
    expected: Sequence[Any], got: Sequence[Any], matches: Matcher, tolerance: CompareOptions
) -> tuple[int | None, int | None]:
    """The index of an item on each side that has no partner; both None if all have one."""
    if tolerance.relative < 1 and _are_real(expected, got):
        return _first_unpaired_on_a_line(expected, got, matches)
    with suppress(TypeError, ValueError):  # Most right answers need only to be sorted.
        if len(expected) == len(got) and all(map(matches, sorted(expected), sorted(got))):
            return None, None
    lefts, rights = list(range(len(expected))), list(range(len(got)))
    if not (tolerance.relative or tolerance.absolute):
        lefts, rights = _without_copies(expected, got)
    missing = extra = None
    ours, theirs = [expected[at] for at in lefts], [got[at] for at in rights]
    for left, right in alike_groups(ours, theirs, tolerance):
        if len(left) == len(right) == 1 and matches(ours[left[0]], theirs[right[0]]):
            continue
        pairing = _Pairing(
            [ours[at] for at in left], [theirs[at] for at in right], matches, tolerance
        )
        lonely, spare = pairing.first_unpaired()
        if missing is None and lonely is not None:
            missing = lefts[left[lonely]]
        if extra is None and spare is not None:
            extra = rights[right[spare]]
        if missing is not None and extra is not None:
            break
    return missing, extra


def _are_real(*sides: Sequence[Any]) -> bool:
    with suppress(OverflowError):
        return all(
            {*map(type, one)} <= {int, float} and all(map(math.isfinite, one)) for one in sides
        )
    return False


def _first_unpaired_on_a_line(
    expected: Sequence[float], got: Sequence[float], matches: Matcher
) -> tuple[int | None, int | None]:
    """In ascending order, pairing each number with the lowest free one that fits is the best."""
    ours, theirs, missing, extra = sorted(expected, reverse=True), sorted(got, reverse=True), [], []
    while ours and theirs:
        if matches(ours[-1], theirs[-1]):
            del ours[-1], theirs[-1]
        elif ours[-1] < theirs[-1]:
            missing.append(ours.pop())
        else:
            extra.append(theirs.pop())
    missing, extra = missing + ours[-1:], extra + theirs[-1:]
    return expected.index(missing[0]) if missing else None, got.index(extra[0]) if extra else None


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

    def __init__(
        self,
        expected: Sequence[Any],
        got: Sequence[Any],
        matches: Matcher,
        tolerance: CompareOptions,
    ) -> None:
        self._expected, self._got, self._matches = expected, got, matches
        self._tolerance = tolerance
        self._left_keys = [sort_key(item) for item in expected]
        self._right_keys = [sort_key(item) for item in got]
        self._in_order = sorted(range(len(got)), key=self._right_keys.__getitem__)
        self._partner_of: dict[int, int] = {}

    def first_unpaired(self) -> tuple[int | None, int | None]:
        waiting = self._line_up(self._pair_twins())
        # Making room can visit every item, so a good start matters.
        if len(waiting) > _FEW_WAITING:
            waiting = self._sweep()
        if len(waiting) > _FEW_WAITING and not self._nearby.has_one_axis:
            waiting = self._pair_closest()
        missing = next((left for left in waiting if not self._make_room(left)), None)
        return missing, next(iter(self._free()), None)

    @cached_property
    def _nearby(self) -> Nearby:
        return Nearby(self._expected, self._got, self._tolerance)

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

    def _sweep(self) -> list[int]:
        """Starts again, giving each item the lowest free one that fits. On a line, that is best."""
        self._partner_of, unpaired = {}, []
        taken: dict[int, int] = {}
        for left in self._nearby.lefts_in_order():
            for place, right in islice(self._nearby.candidates(left, taken), _FEW_CANDIDATES):
                if self._fit(left, right):
                    self._partner_of[right], taken[place] = left, place + 1
                    break
            else:
                unpaired.append(left)
        return unpaired

    def _pair_closest(self) -> list[int]:
        """Starts again with the closest pairs, so that each item left over has a free one near."""
        nearby, unpaired = self._nearby, dict.fromkeys(range(len(self._expected)))
        pairs = [
            (nearby.distance(left, right), left, right)
            for left in unpaired
            for _, right in islice(nearby.candidates(left, {}), _FEW_CANDIDATES)
        ]
        self._partner_of = {}
        for _, left, right in sorted(pairs):
            if left in unpaired and right not in self._partner_of and self._fit(left, right):
                self._partner_of[right] = left
                del unpaired[left]
        return list(unpaired)

    def _make_room(self, start: int) -> bool:
        """Finds an augmenting path: under a tolerance, the first fit may not be the right one."""
        reached_from: dict[int, tuple[int, int | None]] = {}
        queue: list[tuple[int, int | None]] = [(start, None)]
        searched: set[bytes] = set()
        reached: dict[int, int] = {}
        for left, held in queue:
            if (same := encode(self._expected[left])) in searched:
                continue  # An equal item has reached all that this one could.
            searched.add(same)
            for place, right in self._nearby.candidates(left, reached):
                if not self._fit(left, right):
                    continue
                reached_from[right], reached[place] = (left, held), place + 1
                if right in self._partner_of:
                    queue.append((self._partner_of[right], right))
                    continue
                step: int | None = right
                while step is not None:
                    self._partner_of[step], step = reached_from[step]
                return True
        return False

    def _fit(self, left: int, right: int) -> bool:
        return self._matches(self._expected[left], self._got[right])
