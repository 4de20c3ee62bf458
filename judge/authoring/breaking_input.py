"""Searches beyond a problem's cases for the smallest input that breaks a program."""

import ast
import random
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import Any

from judge.authoring.inference import search_domain
from judge.base.errors import ProblemCodeError
from judge.base.source import parse_quietly
from judge.explain.search import Search, SearchBudget
from judge.grading.grader import Grader
from judge.inputs import sizes as sizing
from judge.inputs.draw import seeded_arguments
from judge.inputs.draw_apart import draw_blocks
from judge.inputs.vary import vary
from judge.model.case import SMALL_CASE_BYTES, Case, CheckedCase
from judge.model.observation import Program
from judge.suite.reference import Reference
from judge.values.codec import decode, encode

_POOL = (3000, 3.0)  # Tries and seconds.
_FROM_STRATEGIES = 600
_SURVEY = (5000, 3.0)
_SHRINKING = (3000, 2.0)
# Few distinct values make ties and repeats. Many reach past thresholds.
_NARROWINGS: tuple[dict[str, Any], ...] = (
    {"type": "int", "min": 0, "max": 2},
    {"min": -3, "max": 3, "step": 0.5},
    {"min": -20, "max": 20},
    {},
)


class BreakingInputSearch:
    def __init__(self, grader: Grader) -> None:
        self._grader, self._problem = grader, grader.problem
        self.domain = search_domain(grader.problem, grader.domain)
        self._reference = Reference(grader.checks, grader.sandbox, hurried=True)
        self._known = [case for case in grader.cases if len(case.arguments) <= SMALL_CASE_BYTES]

    def smallest_failure(self, program: Program) -> CheckedCase | None:
        grader = self._grader
        with grader.runner(program) as runner, self._reference.runner:
            search = Search(grader.checks, self._reference, self.domain, runner)
            tried = search.survey([*self._known, *self.pool], SearchBudget(*_SURVEY))
            failures = [attempt for attempt in tried if attempt.failure]
            return search.smallest(failures, SearchBudget(*_SHRINKING))

    @cached_property
    def pool(self) -> list[Case]:
        """Allowed inputs that are not among the cases, with the reference's answers."""
        seen, pool = {case.arguments for case in self._known}, []
        for arguments in chain(self._from_strategies(), self._candidates()):
            packed = encode(arguments)
            if packed not in seen and len(packed) <= SMALL_CASE_BYTES:
                seen.add(packed)
                with suppress(ProblemCodeError):
                    if not self.domain.complaint(arguments):
                        pool.append(self._reference.case_for(packed))
        return pool

    def _from_strategies(self) -> list[list[Any]]:
        blocks = [block for block in self._problem.blocks if "strategy" in block.options]
        more = {"count": _FROM_STRATEGIES // max(len(blocks), 1) + 1}
        blocks = [block._replace(options=block.options | more) for block in blocks]
        problem = self._problem._replace(blocks=tuple(blocks))
        drawn = draw_blocks(problem, "search", self._grader.sandbox)
        return [decode(packed) for inputs in drawn.inputs for packed in inputs]

    def _candidates(self) -> Iterator[list[Any]]:
        rng, domain, budget = random.Random(0), self.domain, SearchBudget(*_POOL)
        recipes = [
            block.options
            for block in self._problem.blocks
            if "strategy" not in block.options and sizing.is_small(domain, block.options)
        ]
        if domain.is_complete and domain.is_typed:
            recipes += [{"values": values} for values in _NARROWINGS]
        parents = [decode(case.arguments) for case in self._known if domain.is_complete]
        constants = _constants_in(self._problem.reference.source)
        while (recipes or parents) and not budget.is_spent():
            budget.calls -= 1
            if parents and (not recipes or budget.calls % 2):
                yield vary(rng.choice(parents), constants, rng)
                continue
            options = rng.choice(recipes)
            sizes = sizing.any_sizes(sizing.ranges_for(domain, options), rng.randint)
            if not domain.broken_constraint(sizes):
                with suppress(TypeError):  # A guessed type may be unhashable or have no order.
                    yield list(seeded_arguments(domain, options, sizes, rng))


def _constants_in(source: str) -> list[Any]:
    nodes = ast.walk(parse_quietly(source) or ast.Module([], []))
    values = [node.value for node in nodes if isinstance(node, ast.Constant)]
    return [value for value in values if not isinstance(value, str) or len(value) <= 20]
