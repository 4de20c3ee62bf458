"""Finds the items whose numbers lie near another's, without looking at all of them."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from judge.values.grouping import coordinates_of
from judge.values.value_type import CompareOptions

_MAX_AXES = 3


class Nearby:
    """An index of the `got` items, in columns: sorted on one axis, and cut into strips on others.

    An axis is a position in an item's sorted numbers. A strip is about one tolerance wide.
    """

    def __init__(
        self, expected: Sequence[Any], got: Sequence[Any], tolerance: CompareOptions
    ) -> None:
        rows, self._tolerance = coordinates_of([*expected, *got], tolerance)
        rows = [row or [0.0] for row in rows]
        self._lefts, rights = rows[: len(expected)], rows[len(expected) :]
        self._rights = rights
        strips = [self._strips(values) for values in zip(*rights)]
        axes = sorted(range(len(strips)), key=lambda axis: -len(strips[axis]))
        self._main, *others = axes[:_MAX_AXES] or [0]
        self._strips_on = {axis: strips[axis] for axis in others if strips[axis][1:]}
        columns: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
        for right in sorted(range(len(got)), key=lambda right: rights[right][self._main]):
            strip_of = (
                bisect_right(cuts, rights[right][at]) for at, cuts in self._strips_on.items()
            )
            columns[tuple(strip_of)].append(right)
        self._order: list[int] = []
        self._spans: dict[tuple[int, ...], tuple[int, int]] = {}
        for key, column in columns.items():
            self._spans[key] = len(self._order), len(self._order) + len(column)
            self._order += column
        self._values = [rights[right][self._main] for right in self._order]

    @property
    def has_one_axis(self) -> bool:
        return not self._strips_on

    def distance(self, left: int, right: int) -> float:
        return math.dist(self._lefts[left], self._rights[right])

    def lefts_in_order(self) -> list[int]:
        return sorted(range(len(self._lefts)), key=lambda left: self._lefts[left][self._main])

    def candidates(self, left: int, taken: dict[int, int]) -> Iterator[tuple[int, int]]:
        """The place and the index of each item that may match, from the lowest up.

        To leave one out from now on, set `taken[place] = place + 1`.
        """
        row, around = self._lefts[left], self._tolerance.around
        low, high = around(row[self._main])
        ends = (
            [bisect_right(cuts, end) for end in around(row[axis])]
            for axis, cuts in self._strips_on.items()
        )
        for key in product(*(range(first, last + 1) for first, last in ends)):
            start, stop = self._spans.get(key, (0, 0))
            place = _first_free(bisect_left(self._values, low, start, stop), taken)
            while place < stop and self._values[place] <= high:
                yield place, self._order[place]
                place = _first_free(place + 1, taken)

    def _strips(self, values: Sequence[float]) -> list[float]:
        """Where each strip starts."""
        cuts: list[float] = []
        end = 0.0
        for value in sorted(values):
            if not cuts or value > end:
                cuts.append(value)
                end = self._tolerance.around(value)[1]
        return cuts


def _first_free(place: int, taken: dict[int, int]) -> int:
    passed = []
    while place in taken:
        passed.append(place)
        place = taken[place]
    taken.update(dict.fromkeys(passed, place))  # So that no run is walked twice.
    return place
