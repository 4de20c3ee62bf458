"""Allowed inputs beyond a problem's cases: edge values, further draws, and near neighbours."""

import ast
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from judge.base.errors import ProblemCodeError
from judge.base.syntax import parse_quietly
from judge.explain.search import SearchBudget
from judge.inputs import sizes as sizing
from judge.inputs.domain import Domain
from judge.inputs.draw import seeded_arguments
from judge.inputs.forms import domain_for, script_from
from judge.inputs.vary import vary
from judge.model import (
    SMALL_CASE_BYTES,
    Block,
    Case,
    Narrowing,
    Problem,
    arguments_of,
    with_arguments,
)
from judge.suite.reference import Reference

# Few distinct values make ties and repeats. Many reach past thresholds.
_FEW_VALUES = Narrowing("int", min=0, max=2), Narrowing(min=-3, max=3, step=0.5)
_NARROWINGS = *_FEW_VALUES, Narrowing(min=-20, max=20), Narrowing()
_MAX_CONSTANTS = 200


def answered(reference: Reference, scripts: Iterable[bytes], seen: set[bytes]) -> Iterator[Case]:
    """Those that are new, small and allowed, with the reference's answers. It adds to `seen`."""
    for script in scripts:
        if script not in seen and len(script) <= SMALL_CASE_BYTES:
            seen.add(script)
            with suppress(ProblemCodeError):
                domain = domain_for(reference.checks.problem, reference.domain, script)
                if not (domain and domain.complaint(arguments_of(script))):
                    yield reference.case_for(script)


def draws_calls(problem: Problem, block: Block) -> bool:
    return bool(problem.function) and not (block.strategy or block.steps or block.methods)


def further_scripts(
    problem: Problem, domain: Domain, known: Sequence[Case], source: str, budget: SearchBudget
) -> Iterator[bytes]:
    """Draws take turns with neighbours of the `known` cases, which use the constants in
    `source`."""
    rng, blocks = random.Random(0), problem.inputs.blocks
    recipes = [one for one in blocks if draws_calls(problem, one) and sizing.is_small(domain, one)]
    if problem.function and domain.is_complete and domain.is_typed:
        recipes += [Block(values=values) for values in _NARROWINGS]
    by_answer: dict[bytes, list[tuple[bytes, list[Any]]]] = {}
    for case in known if domain.is_complete else ():
        if arguments := arguments_of(case.script):
            by_answer.setdefault(case.expected, []).append((case.script, arguments))
    parents = list(by_answer.values())  # So that a rare answer's inputs are varied as often.
    constants = constants_in(source) if parents else []

    def edge(low: int, high: int) -> int:
        return min(low + rng.choice((0, 0, 1, 2)), high)

    while (recipes or parents) and not budget.is_spent():
        budget.calls -= 1
        if parents and (not recipes or budget.calls % 2):
            script, arguments = rng.choice(rng.choice(parents))
            yield with_arguments(script, vary(arguments, constants, rng))
            continue
        block = rng.choice(recipes)
        sizes = sizing.any_sizes(
            sizing.ranges_for(domain, block), rng.choice((edge, rng.randint, rng.randint))
        )
        if not domain.broken_constraint(sizes):
            # A guessed type may be unhashable or have no order.
            with suppress(TypeError, ProblemCodeError):
                yield script_from(problem, block, seeded_arguments(domain, block, sizes, rng))


def constants_in(source: str) -> list[Any]:
    nodes = ast.walk(parse_quietly(source) or ast.Module([], []))
    values = [node.value for node in nodes if isinstance(node, ast.Constant)]
    # A regular expression's words, such as each of `Mon|Tue`, are inputs that it turns on.
    patterns = [one for one in values if isinstance(one, str) and re.search(r"\w\|\w", one)]
    values += [word for pattern in patterns for word in re.findall(r"\w+", pattern)]
    short = (
        one
        for one in values
        if (one.bit_length() < 70 if isinstance(one, int) else len(repr(one)) <= 22)
    )
    return list(short)[:_MAX_CONSTANTS]
