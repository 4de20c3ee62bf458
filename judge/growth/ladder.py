"""Inputs in which one size doubles while the others stay the same."""

import random
import re

from judge.cases.draw import seeded_arguments
from judge.problem import expressions
from judge.problem.domain import Domain, Sizes
from judge.problem.model import Problem
from judge.values.codec import encode

_BASES = (3, 12, 48, 192)  # Small, so that the other sizes' work hides little.
_ENOUGH_RUNGS = 6
_MAX_VALUES = 70_000
_MAX_SIZE = 1 << 20


class Ladder:
    """It may climb past the declared bounds, where a fast solution's growth first shows."""

    def __init__(self, problem: Problem, domain: Domain, size: str) -> None:
        self._domain, self.size = domain, size
        complexity = problem.spec.get("complexity", {})
        large = [block.options for block in problem.blocks if block.options.get("large")]
        self._options = complexity if "generator" in complexity else next(iter(large), {})
        self._inputs: dict[int, bytes] = {}
        choices = [self._rungs(base) for base in _BASES]
        best = max(choices, key=lambda rungs: min(len(rungs), _ENOUGH_RUNGS))
        self.rungs = {sizes[size]: sizes for sizes in best}

    def input(self, rung: int) -> bytes:
        if rung not in self._inputs:
            sizes, rng = self.rungs[rung], random.Random(rung)
            drawn = seeded_arguments(self._domain, self._options, sizes, rng)
            self._inputs[rung] = encode(list(drawn))
        return self._inputs[rung]

    def _rungs(self, base: int) -> list[Sizes]:
        bounds = self._domain.sizes
        others = {name: min(max(base, least), most) for name, (least, most) in bounds.items()}
        doublings = (max(bounds[self.size][0], 2) << step for step in range(_MAX_SIZE.bit_length()))
        rungs = [others | {self.size: value} for value in doublings if value <= _MAX_SIZE]
        small = [sizes for sizes in rungs if self._domain.count_values(sizes) <= _MAX_VALUES]
        return list(filter(self._related, small))

    def _related(self, sizes: Sizes) -> bool:
        """Keeps constraints such as `k <= n`, but not ceilings such as `n * k <= 10000`."""
        return all(
            expressions.evaluate(constraint, sizes)
            for constraint in self._domain.constraints
            if not re.search(r"<=?[\d\s_.e*]+$", constraint)
        )
