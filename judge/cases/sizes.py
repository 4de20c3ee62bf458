"""Chooses the sizes of a random case."""

import math
from typing import Any

from judge.cases.generate import Choose
from judge.problem.domain import Domain, Sizes, as_range

_SMALL_SPAN = 7
_SMALL_VALUES = 600
Ranges = dict[str, tuple[int, int]]


def ranges_for(domain: Domain, options: dict[str, Any]) -> Ranges:
    ranges = dict(domain.sizes)
    if not options.get("large"):
        ranges = {name: (low, min(high, low + _SMALL_SPAN)) for name, (low, high) in ranges.items()}
    return ranges | {name: as_range(given) for name, given in options.get("sizes", {}).items()}


def is_small(domain: Domain, options: dict[str, Any]) -> bool:
    """Whether Hypothesis, which draws a few hundred numbers at most, can make these cases."""
    ranges = ranges_for(domain, options)
    values = sum(
        math.prod(ranges[axis][1] if isinstance(axis, str) else as_range(axis)[1] for axis in shape)
        for shape in (argument.shape for argument in domain.arguments)
    )
    return not options.get("large") and values <= _SMALL_VALUES


def any_sizes(ranges: Ranges, choose: Choose) -> Sizes:
    return {name: choose(*bounds) for name, bounds in ranges.items()}


def largest_sizes(domain: Domain, ranges: Ranges, turn: int) -> Sizes:
    """Raises one size as far as the constraints allow, then each of the others."""
    sizes = {name: low for name, (low, _) in ranges.items()}
    names = list(ranges)
    start = turn % len(names) if names else 0
    # Twice, because a constraint such as k <= n holds one size back until another has grown.
    for name in 2 * (names[start:] + names[:start]):
        low, high = sizes[name], ranges[name][1]
        if domain.broken_constraint(sizes | {name: high}) is None:
            low = high
        while low < high:
            middle = (low + high + 1) // 2
            fits = domain.broken_constraint(sizes | {name: middle}) is None
            low, high = (middle, high) if fits else (low, middle - 1)
        sizes[name] = low
    return sizes
