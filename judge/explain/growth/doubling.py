"""Inputs in which one size doubles while the others stay the same."""

import random
import re

from judge.inputs.domain import Domain
from judge.inputs.draw import seeded_arguments
from judge.inputs.forms import script_from
from judge.model import Block, Problem, Sizes
from judge.problem import expressions

_BASES = (3, 12, 48, 192)  # Small, so that the other sizes' work hides little.
_ENOUGH_SIZES = 6
_MAX_VALUES = 70_000
_MAX_SIZE = 1 << 20


class DoublingInputs:
    """Inputs for one growing size. They may pass its bound, as fast solutions need."""

    def __init__(self, problem: Problem, domain: Domain, size: str) -> None:
        self._domain, self.size = domain, size
        self._problem, complexity = problem, problem.teaching.complexity
        large = [block for block in problem.inputs.blocks if block.large and not block.methods]
        own = [Block(generator=complexity.generator)] if complexity and complexity.generator else []
        self._block = [*own, *large, Block()][0]
        self._inputs: dict[int, bytes] = {}
        choices = [self._doublings(base) for base in _BASES]
        best = max(choices, key=lambda steps: min(len(steps), _ENOUGH_SIZES))
        self.by_size = {sizes[size]: sizes for sizes in best}

    def script(self, size: int) -> bytes:
        if size not in self._inputs:
            sizes, rng = self.by_size[size], random.Random(size)
            drawn = seeded_arguments(self._domain, self._block, sizes, rng)
            self._inputs[size] = script_from(self._problem, self._block, drawn)
        return self._inputs[size]

    def _doublings(self, base: int) -> list[Sizes]:
        bounds = self._domain.sizes
        others = {name: min(max(base, least), most) for name, (least, most) in bounds.items()}
        doublings = (max(bounds[self.size][0], 2) << step for step in range(_MAX_SIZE.bit_length()))
        steps = [others | {self.size: value} for value in doublings if value <= _MAX_SIZE]
        small = [sizes for sizes in steps if self._domain.count_values(sizes) <= _MAX_VALUES]
        return list(filter(self._related, small))

    def _related(self, sizes: Sizes) -> bool:
        """Keeps constraints such as `k <= n`, but not ceilings such as `n * k <= 10000`."""
        return all(
            expressions.evaluate(constraint, sizes)
            for constraint in self._domain.constraints
            if not re.search(r"<=?[\d\s_.e*]+$", constraint)
        )
