"""Draws inputs with a seeded generator: the author's, or one that follows the declarations."""

import random
from typing import Any

from judge.inputs import sizes as sizing
from judge.inputs.collector import Collector
from judge.inputs.domain import Domain, Sizes
from judge.inputs.generate import Choose, generate_arguments

_ENDPOINT_ODDS = 0.03


def fill_seeded(collector: Collector, seed: str) -> None:
    rng = random.Random(seed)
    for _ in range(collector.tries):
        if collector.options.get("large"):
            sizes = sizing.largest_sizes(collector.domain, collector.ranges, len(collector.found))
        else:
            sizes = sizing.any_sizes(collector.ranges, rng.randint)
        if collector.fits(sizes):
            collector.offer(seeded_arguments(collector.domain, collector.options, sizes, rng))
        if collector.is_full:
            return


def seeded_arguments(
    domain: Domain, options: dict[str, Any], sizes: Sizes, rng: random.Random
) -> Any:
    if "generator" not in options:
        return generate_arguments(domain, options, sizes, _chooser(rng))
    return domain.code.generate(options["generator"], rng, sizes)


def _chooser(rng: random.Random) -> Choose:
    def choose(low: int, high: int) -> int:
        luck = rng.random()
        if luck < 2 * _ENDPOINT_ODDS:  # NamedMistakes gather at the bounds.
            return low if luck < _ENDPOINT_ODDS else high
        return rng.randint(low, high)

    return choose
