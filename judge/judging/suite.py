"""A problem's cases with their answers: drawn once for each seed, then read from the cache."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from judge import cache
from judge.errors import InputError
from judge.judging.records import Case
from judge.problem.model import Problem
from judge.values.codec import decode

if TYPE_CHECKING:
    from judge.judging.oracle import Oracle


def load_suite(
    problem: Problem, seed: int, oracle: Callable[[], "Oracle"], *, confined: bool
) -> list[Case]:
    key = cache.key_for("suite", problem.digest, problem.folder, str(seed), str(confined))
    if (stored := cache.fetch(key)) is not None:
        return [Case(*case) for case in stored]
    cases, made_from = _build(problem, seed, oracle())
    cache.store(key, cases, made_from)
    return cases


def _build(problem: Problem, seed: int, oracle: "Oracle") -> tuple[list[Case], dict[str, str]]:
    from judge.cases.studio import draw_blocks
    from judge.problem.domain import Domain

    domain = Domain(problem)
    for stored in problem.stored:
        # A case that expects an exception is there to step outside the bounds.
        if not stored.raises and (complaint := domain.complaint(decode(stored.arguments))):
            raise InputError(
                f"{problem.path}:{stored.line}: the case `{stored.name}` is not allowed: "
                f"{complaint}. Change the case, or what the problem declares."
            )
    cases = [
        oracle.stored_case(stored)._replace(
            name=stored.name, group=stored.group, visible=stored.visible
        )
        for stored in problem.stored
    ]
    drawn = draw_blocks(problem, seed)
    for block, inputs in zip(problem.blocks, drawn.inputs):
        cases += [
            oracle.case_for(arguments)._replace(name=f"{block.name} #{number}", group=block.group)
            for number, arguments in enumerate(inputs, 1)
        ]
    cases.sort(key=lambda case: not case.visible)
    return cases, domain.code.made_from | drawn.made_from
