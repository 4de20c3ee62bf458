"""Chooses the sizes of a random case."""

from judge.inputs.domain import Domain
from judge.inputs.generate import Choose
from judge.model import Block, Ranges, Sizes

_SMALL_SPAN = 7
_SMALL_VALUES = 600


def ranges_for(domain: Domain, block: Block) -> Ranges:
    ranges = dict(domain.sizes)
    if not block.large:
        ranges = {name: (low, min(high, low + _SMALL_SPAN)) for name, (low, high) in ranges.items()}
    return {**ranges, **block.sizes}


def is_small(domain: Domain, block: Block) -> bool:
    """Whether Hypothesis, which draws a few hundred numbers at most, can make these cases."""
    largest = {name: most for name, (_, most) in ranges_for(domain, block).items()}
    return not block.large and domain.count_values(largest) <= _SMALL_VALUES


def any_sizes(ranges: Ranges, choose: Choose) -> Sizes:
    return {name: choose(*bounds) for name, bounds in ranges.items()}


def largest_sizes(domain: Domain, ranges: Ranges, turn: int) -> Sizes:
    """Raises one size as far as the constraints allow, then each of the others."""
    names = list(ranges)
    if not names:
        return {}
    names = names[turn % len(names) :] + names[: turn % len(names)]
    sizes = {name: low for name, (low, _) in ranges.items()}
    # A constraint such as k <= n holds a size back unless another grows with it.
    teams = [names[:1], *([names[0], other] for other in names[1:]), names]
    starts = [{name: min(max(low, 2), high) for name, (low, high) in ranges.items()}, sizes]
    options = [_raised(domain, ranges, start, team) for start in starts for team in teams]
    allowed = [option for option in options if domain.broken_constraint(option) is None]
    sizes = max(allowed, key=lambda option: option[names[0]], default=sizes)
    for name in 2 * names:
        sizes = _raised(domain, ranges, sizes, [name])
    return sizes


def _raised(domain: Domain, ranges: Ranges, sizes: Sizes, team: list[str]) -> Sizes:
    def at(level: int) -> Sizes:
        return sizes | {name: max(sizes[name], min(level, ranges[name][1])) for name in team}

    low, high = sizes[team[0]], ranges[team[0]][1]
    if domain.broken_constraint(at(high)) is None:
        low = high
    while low < high:
        middle = (low + high + 1) // 2
        fits = domain.broken_constraint(at(middle)) is None
        low, high = (middle, high) if fits else (low, middle - 1)
    return at(low)
