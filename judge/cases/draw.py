"""Draws the cases of one random block: small ones by Hypothesis, others by a seeded generator."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any

from judge.cases import sizes as sizing
from judge.cases.collector import Collector
from judge.cases.generate import Choose, generate_arguments
from judge.errors import JudgeError
from judge.problem.domain import Domain, Sizes

_ENDPOINT_ODDS = 0.03


def draw_block(domain: Domain, options: dict[str, Any], seed: str) -> Collector:
    collector = Collector(domain, options)
    if "strategy" in options or ("generator" not in options and sizing.is_small(domain, options)):
        from judge.cases.by_hypothesis import fill

        _blaming(domain, options, lambda: fill(collector, seed))
    else:
        fill_seeded(collector, seed)
    return collector


def fill_seeded(collector: Collector, seed: str) -> None:
    rng = random.Random(seed)
    for _ in range(collector.tries):
        if collector.options.get("large"):
            sizes = sizing.largest_sizes(collector.domain, collector.ranges, len(collector.found))
        else:
            sizes = sizing.any_sizes(collector.ranges, rng.randint)
        if collector.fits(sizes):
            arguments = seeded_arguments(collector.domain, collector.options, sizes, rng)
            _blaming(collector.domain, collector.options, partial(collector.offer, arguments))
        if collector.is_full:
            return


def seeded_arguments(
    domain: Domain, options: dict[str, Any], sizes: Sizes, rng: random.Random
) -> Any:
    if "generator" not in options:
        return generate_arguments(domain, options, sizes, _chooser(rng))
    generate = domain.code.get(options["generator"], "generate")
    return _blaming(domain, options, lambda: generate(rng, **sizes))


def _chooser(rng: random.Random) -> Choose:
    def choose(low: int, high: int) -> int:
        luck = rng.random()
        if luck < 2 * _ENDPOINT_ODDS:  # Mistakes gather at the bounds.
            return low if luck < _ENDPOINT_ODDS else high
        return rng.randint(low, high)

    return choose


def _blaming(domain: Domain, options: dict[str, Any], action: Callable[[], Any]) -> Any:
    reference = options.get("strategy") or options.get("generator")
    try:
        return action()
    except JudgeError:
        raise
    except Exception as error:
        if reference is None:
            raise
        raise domain.code.failure(reference, error) from None
