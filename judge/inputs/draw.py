"""Gathers a block's inputs, and draws them with the author's generator or from the declarations."""

import random
from collections import Counter
from typing import Any

from judge.inputs import sizes as sizing
from judge.inputs.domain import Domain
from judge.inputs.forms import domain_for, script_from
from judge.inputs.generate import Choose, generate_arguments, generate_value
from judge.model import DEFAULT_COUNT, Argument, Block, Problem, Sizes, Step, arguments_of, setup_of
from judge.values.codec import encode

_ENDPOINT_ODDS = 0.03
_REUSE_ODDS = 0.4
_TRIES_PER_CASE = 10
_LEANINGS, _REACHES = (0, 0, 0.2, 0.5), (1, 3, 100)


class Collector:
    """Keeps the distinct scripts whose inputs the problem allows."""

    def __init__(self, problem: Problem, domain: Domain, block: Block) -> None:
        self.problem, self.domain, self.block = problem, domain, block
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

    def offer(self, drawn: Any) -> None:
        self.offer_script(script_from(self.problem, self.block, drawn))

    def offer_script(self, script: bytes) -> None:
        if script in self.found:
            return
        domain = domain_for(self.problem, self.domain, script)
        inputs = arguments_of(script) if domain else [setup_of(script).stdin]
        if complaint := (domain or self.domain.over(())).complaint(inputs, self.block.filter):
            self.complaints[complaint] += 1
        else:
            self.found[script] = None


def fill_seeded(collector: Collector, seed: str) -> None:
    rng = random.Random(seed)
    for _ in range(collector.tries):
        if collector.block.large:
            sizes = sizing.largest_sizes(collector.domain, collector.ranges, len(collector.found))
        else:
            sizes = sizing.any_sizes(collector.ranges, rng.randint)
        if collector.block.methods and collector.fits(sizes):
            steps = _sequence(collector.block, sizes, rng)
            collector.offer_script(collector.problem.script(steps))
        elif not collector.block.methods and collector.fits(sizes):
            collector.offer(seeded_arguments(collector.domain, collector.block, sizes, rng))
        if collector.is_full:
            return


def seeded_arguments(domain: Domain, block: Block, sizes: Sizes, rng: random.Random) -> Any:
    if not block.generator:
        choose = _repeating(rng) if sizing.is_small(domain, block) else _chooser(rng)
        return generate_arguments(domain, block, sizes, choose)
    return domain.code.generate(block.generator, rng, sizes)


def _sequence(block: Block, sizes: Sizes, rng: random.Random) -> list[Step]:
    """Each sequence favours some methods, and reuses values so that keys are met again."""
    start, *others = block.methods
    weights = [rng.choice((1, 1, 3, 8)) for _ in others]
    used: dict[Argument, list[Any]] = {}
    choose, steps = _chooser(rng), []
    for method in [start, *rng.choices(others, weights, k=rng.randint(1, block.length))]:
        values = []
        for argument in method.arguments:
            earlier = used.setdefault(argument._replace(name=""), [])
            is_reused = earlier and argument.name not in sizes and rng.random() < _REUSE_ODDS
            values.append(
                rng.choice(earlier) if is_reused else generate_value(argument, block, sizes, choose)
            )
            earlier.append(values[-1])
        steps.append(
            method.step._replace(arguments=encode(values)) if method.step.arguments else method.step
        )
    return steps


def _chooser(rng: random.Random) -> Choose:
    def choose(low: int, high: int) -> int:
        luck = rng.random()
        if luck < 2 * _ENDPOINT_ODDS:  # Mistakes gather at the bounds.
            return low if luck < _ENDPOINT_ODDS else high
        return rng.randint(low, high)

    return choose


def _repeating(rng: random.Random) -> Choose:
    """Some cases favour repeats, and some numbers near zero, since those make ties and edges."""
    reuse_odds, small_odds = rng.choice(_LEANINGS), rng.choice(_LEANINGS)
    plain, earlier = _chooser(rng), dict[tuple[int, int], list[int]]()

    def choose(low: int, high: int) -> int:
        chosen, luck = earlier.setdefault((low, high), []), rng.random()
        if chosen and luck < reuse_odds:
            return rng.choice(chosen)
        if rng.random() < small_odds:
            centre, reach = min(max(0, low), high), rng.choice(_REACHES)
            chosen.append(rng.randint(max(centre - reach, low), min(centre + reach, high)))
        else:
            chosen.append(plain(low, high))
        return chosen[-1]

    return choose
