"""Searches beyond a problem's cases for the smallest input that breaks a program."""

import ast
import random
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain
from typing import Any

from judge.authoring.inference import search_domain
from judge.authoring.mentions import mentions
from judge.base.errors import ProblemCodeError
from judge.base.syntax import parse_quietly
from judge.explain.search import Search, SearchBudget
from judge.grading.grader import Grader
from judge.inputs import sizes as sizing
from judge.inputs.confined_code import draw_blocks
from judge.inputs.draw import seeded_arguments
from judge.inputs.forms import domain_for, script_from
from judge.inputs.vary import vary
from judge.inputs.vary_text import vary_setup
from judge.model.case import SMALL_CASE_BYTES, Case, CheckedCase
from judge.model.inputs import Block, Narrowing
from judge.model.program import Program
from judge.model.script import RUN_AS_PROGRAM, arguments_of, setup_of, steps_of, with_arguments
from judge.suite.reference import Reference

_POOL = (3000, 3.0)  # Tries and seconds.
_VARIED_INPUTS = (600, 2.0)
_FURTHER_DRAWS = 600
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
        seen, pool = {case.script for case in self._known}, []
        for script in chain(self._drawn(), self._calls(), self._inputs()):
            if script not in seen and len(script) <= SMALL_CASE_BYTES:
                seen.add(script)
                with suppress(ProblemCodeError):
                    domain = domain_for(self._problem, self.domain, script)
                    if not (domain and domain.complaint(arguments_of(script))):
                        pool.append(self._reference.case_for(script))
        return pool

    def _drawn(self) -> list[bytes]:
        """More of the blocks that `_calls` cannot draw."""
        blocks = [one for one in self._problem.inputs.blocks if not self._draws_calls(one)]
        blocks = [block for block in blocks if block.strategy or not block.large]
        blocks = [block._replace(cases=_FURTHER_DRAWS // len(blocks) + 1) for block in blocks]
        drawn, _ = draw_blocks(self._problem, blocks, "search", self._grader.sandbox)
        return [script for scripts in drawn for script in scripts]

    def _draws_calls(self, block: Block) -> bool:
        return bool(self._problem.function) and not (block.strategy or block.steps or block.methods)

    def _calls(self) -> Iterator[bytes]:
        rng, domain, budget = random.Random(0), self.domain, SearchBudget(*_POOL)
        problem = self._problem
        recipes = [
            block
            for block in problem.inputs.blocks
            if self._draws_calls(block) and sizing.is_small(domain, block)
        ]
        if problem.function and domain.is_complete and domain.is_typed:
            recipes += [Block(values=values) for values in _NARROWINGS]
        by_answer: dict[bytes, list[tuple[bytes, list[Any]]]] = {}
        for case in self._known if domain.is_complete else ():
            if arguments := arguments_of(case.script):
                by_answer.setdefault(case.expected, []).append((case.script, arguments))
        parents = list(by_answer.values())  # So that a rare answer's inputs are varied as often.
        constants = _constants_in(problem.reference_source)
        while (recipes or parents) and not budget.is_spent():
            budget.calls -= 1
            if parents and (not recipes or budget.calls % 2):
                script, arguments = rng.choice(rng.choice(parents))
                yield with_arguments(script, vary(arguments, constants, rng))
                continue
            block = rng.choice(recipes)
            sizes = sizing.any_sizes(sizing.ranges_for(domain, block), rng.randint)
            if not domain.broken_constraint(sizes):
                with suppress(TypeError):  # A guessed type may be unhashable or have no order.
                    yield script_from(problem, block, seeded_arguments(domain, block, sizes, rng))

    def _inputs(self) -> Iterator[bytes]:
        rng, budget = random.Random(0), SearchBudget(*_VARIED_INPUTS)
        scripts = [case.script for case in self._known if self._varies_input and not case.raises]
        setups = [setup_of(one) for one in scripts if steps_of(one)[0].code == RUN_AS_PROGRAM]
        mentioned = mentions(parse_quietly(self._problem.reference_source) or ast.Module([], []))
        while setups and not budget.is_spent():
            budget.calls -= 1
            yield self._problem.program_script(vary_setup(rng.choice(setups), mentioned, rng))


def _constants_in(source: str) -> list[Any]:
    nodes = ast.walk(parse_quietly(source) or ast.Module([], []))
    values = [node.value for node in nodes if isinstance(node, ast.Constant)]
    # A regular expression's words, such as each of `Mon|Tue`, are inputs that it turns on.
    patterns = (one for one in values if isinstance(one, str) and re.search(r"\w\|\w", one))
    values += [word for pattern in patterns for word in re.findall(r"\w+", pattern)]
    return [value for value in values if not isinstance(value, str) or len(value) <= 20]
