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
from judge.base.syntax import parse_quietly
from judge.explain.search import Search, SearchBudget
from judge.grading.grader import Grader
from judge.inputs import sizes as sizing
from judge.inputs.confined_code import draw_blocks
from judge.inputs.draw import seeded_arguments
from judge.inputs.vary import vary
from judge.model import SMALL_CASE_BYTES, Block, Case, CheckedCase, Narrowing, Program, arguments_of
from judge.suite.reference import Reference
from judge.values.codec import decode, encode

_POOL = (3000, 3.0)  # Tries and seconds.
_FROM_STRATEGIES = 600
_SURVEY = (5000, 3.0)
_SHRINKING = (3000, 2.0)
# Few distinct values make ties and repeats. Many reach past thresholds.
_FEW_VALUES = Narrowing("int", min=0, max=2), Narrowing(min=-3, max=3, step=0.5)
_NARROWINGS = *_FEW_VALUES, Narrowing(min=-20, max=20), Narrowing()


class BreakingInputSearch:
    """Tries a pool of further allowed inputs on each program that passes the cases."""

    def __init__(self, grader: Grader) -> None:
        self._grader, self._problem = grader, grader.problem
        self._reference = Reference(grader.checks, hurried=True)
        self.domain = search_domain(grader.problem, self._reference.domain)
        self._reference.domain = self.domain
        self._known = [case for case in grader.cases if case.is_small]

    def smallest_failure(self, program: Program) -> CheckedCase | None:
        grader = self._grader
        with grader.checks.runner(program) as runner, self._reference.runner:
            search = Search(self._reference, runner)
            tried = search.survey([*self._known, *self.pool], SearchBudget(*_SURVEY))
            failures = [checked for checked in tried if checked.failure]
            return search.smallest(failures, SearchBudget(*_SHRINKING))

    @cached_property
    def pool(self) -> list[Case]:
        """Allowed inputs that are not among the cases, with the reference's answers."""
        seen, pool = {case.script for case in self._known}, []
        for arguments in chain(self._from_strategies(), self._candidates()):
            packed = self._problem.script_for(encode(arguments))
            if packed not in seen and len(packed) <= SMALL_CASE_BYTES:
                seen.add(packed)
                with suppress(ProblemCodeError):
                    if not self.domain.complaint(arguments):
                        pool.append(self._reference.case_for(packed))
        return pool

    def _from_strategies(self) -> list[list[Any]]:
        blocks = [block for block in self._problem.inputs.blocks if block.strategy]
        blocks = [block._replace(cases=_FROM_STRATEGIES // len(blocks) + 1) for block in blocks]
        drawn, _ = draw_blocks(self._problem, blocks, "search", self._grader.sandbox)
        return [decode(packed) for inputs in drawn for packed in inputs]

    def _candidates(self) -> Iterator[list[Any]]:
        rng, domain, budget = random.Random(0), self.domain, SearchBudget(*_POOL)
        recipes = [
            block
            for block in self._problem.inputs.blocks
            if not block.strategy and sizing.is_small(domain, block)
        ]
        if domain.is_complete and domain.is_typed:
            recipes += [Block(values=values) for values in _NARROWINGS]
        parents = [arguments_of(case.script) for case in self._known if domain.is_complete]
        constants = _constants_in(self._problem.reference.source)
        while (recipes or parents) and not budget.is_spent():
            budget.calls -= 1
            if parents and (not recipes or budget.calls % 2):
                yield vary(rng.choice(parents), constants, rng)
                continue
            block = rng.choice(recipes)
            sizes = sizing.any_sizes(sizing.ranges_for(domain, block), rng.randint)
            if not domain.broken_constraint(sizes):
                with suppress(TypeError):  # A guessed type may be unhashable or have no order.
                    yield list(seeded_arguments(domain, block, sizes, rng))


def _constants_in(source: str) -> list[Any]:
    nodes = ast.walk(parse_quietly(source) or ast.Module([], []))
    values = [node.value for node in nodes if isinstance(node, ast.Constant)]
    return [value for value in values if not isinstance(value, str) or len(value) <= 20]
