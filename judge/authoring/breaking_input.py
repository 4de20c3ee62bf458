"""Searches beyond a problem's cases for the smallest input that breaks a program."""

import ast
import random
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from judge.authoring.inference import search_domain
from judge.authoring.mentions import mentions
from judge.base.syntax import parse_quietly
from judge.explain.further_cases import answered, draws_calls, further_scripts
from judge.explain.search import Search, SearchBudget
from judge.grading.grader import Grader
from judge.inputs.confined_code import draw_blocks
from judge.inputs.vary_text import vary_setup
from judge.model.case import Case, CheckedCase
from judge.model.program import Program
from judge.model.script import RUN_AS_PROGRAM, setup_of, steps_of
from judge.suite.reference import Reference

_POOL = (3000, 3.0)  # Tries and seconds.
_VARIED_INPUTS = (600, 2.0)
_FURTHER_DRAWS = 600
_SURVEY = (5000, 3.0)
_SHRINKING = (3000, 2.0)


class BreakingInputSearch:
    """Tries a pool of further allowed inputs on each program that passes the cases."""

    def __init__(self, grader: Grader) -> None:
        self._grader, self._problem = grader, grader.problem
        self._reference = Reference(grader.checks, hurried=True)
        self.domain = search_domain(grader.problem, self._reference.domain)
        self._reference.domain = self.domain
        self._known = [case for case in grader.cases if case.is_small]
        # With no generator, a program's input can only be guessed from the stored cases.
        has_generator = any(block.generator for block in self._problem.inputs.blocks)
        # What input a program that draws random numbers needs, depends on what it drew.
        is_guessable = not has_generator and "random" not in self._problem.reference_source
        self._varies_input = self._problem.rules.runs_programs and is_guessable
        self.is_guessing = self.domain.is_inferred or self._varies_input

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
        problem, budget = self._problem, SearchBudget(*_POOL)
        calls = further_scripts(problem, self.domain, self._known, problem.reference_source, budget)
        scripts, seen = (
            chain(self._drawn(), calls, self._inputs()),
            {one.script for one in self._known},
        )
        return list(answered(self._reference, scripts, seen))

    def _drawn(self) -> list[bytes]:
        """More of the blocks that `further_scripts` cannot draw."""
        blocks = [one for one in self._problem.inputs.blocks if not draws_calls(self._problem, one)]
        blocks = [block for block in blocks if block.strategy or not block.large]
        blocks = [block._replace(cases=_FURTHER_DRAWS // len(blocks) + 1) for block in blocks]
        drawn, _ = draw_blocks(self._problem, blocks, "search", self._grader.sandbox)
        return [script for scripts in drawn for script in scripts]

    def _inputs(self) -> Iterator[bytes]:
        rng, budget = random.Random(0), SearchBudget(*_VARIED_INPUTS)
        scripts = [case.script for case in self._known if self._varies_input and not case.raises]
        setups = [setup_of(one) for one in scripts if steps_of(one)[0].code == RUN_AS_PROGRAM]
        mentioned = mentions(parse_quietly(self._problem.reference_source) or ast.Module([], []))
        while setups and not budget.is_spent():
            budget.calls -= 1
            yield self._problem.program_script(vary_setup(rng.choice(setups), mentioned, rng))
