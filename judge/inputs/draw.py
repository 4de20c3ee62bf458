"""Gathers a block's inputs, and draws them with the author's generator or from the declarations."""

import random
from collections import Counter
from typing import Any

from judge.inputs import sizes as sizing
from judge.inputs.domain import Domain
from judge.inputs.generate import Choose, generate_arguments
from judge.model import DEFAULT_COUNT, Block, Sizes
from judge.values.codec import decode, encode

_ENDPOINT_ODDS = 0.03
_TRIES_PER_CASE = 10


class Collector:
    """Keeps the distinct inputs that the problem allows."""

    def __init__(self, domain: Domain, block: Block) -> None:
        self.domain, self.block = domain, block
        self.ranges = sizing.ranges_for(domain, block)
        self.count = block.cases or (max(1, len(self.ranges)) if block.large else DEFAULT_COUNT)
        self.tries = _TRIES_PER_CASE * self.count + 30
        self.found: dict[bytes, None] = {}
        self.complaints: Counter[str] = Counter()

    @property
    def is_full(self) -> bool:
        return len(self.found) >= self.count

    def fits(self, sizes: Sizes) -> bool:
        if constraint := self.domain.broken_constraint(sizes):
            self.complaints[f"the sizes break `{constraint}`"] += 1
        return constraint is None

    def offer(self, arguments: list[Any]) -> None:
        packed = encode(arguments)
        if packed in self.found:
            return
        if complaint := self.domain.complaint(decode(packed), self.block.filter):
            self.complaints[complaint] += 1
        else:
            self.found[packed] = None


def fill_seeded(collector: Collector, seed: str) -> None:
    rng = random.Random(seed)
    for _ in range(collector.tries):
        if collector.block.large:
            sizes = sizing.largest_sizes(collector.domain, collector.ranges, len(collector.found))
        else:
            sizes = sizing.any_sizes(collector.ranges, rng.randint)
        if collector.fits(sizes):
            collector.offer(seeded_arguments(collector.domain, collector.block, sizes, rng))
        if collector.is_full:
            return


def seeded_arguments(domain: Domain, block: Block, sizes: Sizes, rng: random.Random) -> Any:
    if not block.generator:
        return generate_arguments(domain, block, sizes, _chooser(rng))
    return domain.code.generate(block.generator, rng, sizes)


def _chooser(rng: random.Random) -> Choose:
    def choose(low: int, high: int) -> int:
        luck = rng.random()
        if luck < 2 * _ENDPOINT_ODDS:  # Mistakes gather at the bounds.
            return low if luck < _ENDPOINT_ODDS else high
        return rng.randint(low, high)

    return choose
