"""A problem's cases with their answers: drawn once for each seed, then read from the cache."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from judge.base import cache
from judge.base.errors import InputError, ProblemCodeError
from judge.model.case import Case
from judge.model.problem import Block, Problem
from judge.values.codec import decode

if TYPE_CHECKING:
    from judge.grading.grader import Grader

Built = tuple[list[Case], dict[str, str]]  # With the digests of the files that drawing read.
_PRACTICE_SHARE = 0.5
_MAX_PRACTICE = 200


def load_suite(grader: "Grader") -> list[Case]:
    seed = grader.seed if grader.problem.blocks else None  # Only random cases depend on it.
    purpose = f"suite {seed} {grader.sandbox.confined}"
    return _cached(grader.problem, purpose, lambda: _suite(grader))


def load_practice(grader: "Grader") -> list[Case]:
    """Small cases that may be shown to students. They are drawn without the suite's seed."""
    return _cached(grader.problem, "practice", lambda: _practice(grader))


def _cached(problem: Problem, purpose: str, build: Callable[[], Built]) -> list[Case]:
    key = cache.key_for(purpose, problem.digest, problem.folder)
    if stored := cache.fetch(key):
        return [Case(*case) for case in stored]
    cases, made_from = build()
    cache.store(key, cases, made_from)
    return cases


def _suite(grader: "Grader") -> Built:
    from judge.inputs.draw_apart import draw_blocks

    problem, domain, reference = grader.problem, grader.domain, grader.reference
    for stored in problem.stored:
        # A case that expects an exception is there to step outside the bounds.
        if not stored.raises and (complaint := domain.complaint(decode(stored.arguments))):
            raise InputError(
                f"{problem.path}:{stored.line}: the case `{stored.name}` is not allowed: "
                f"{complaint}. Change the case, or what the problem declares."
            )
    cases = [
        reference.stored_case(stored)._replace(
            name=stored.name, group=stored.group, visible=stored.visible
        )
        for stored in problem.stored
    ]
    drawn = draw_blocks(problem, grader.seed, grader.sandbox)
    for block, inputs in zip(problem.blocks, drawn.inputs):
        cases += [
            reference.case_for(arguments)._replace(
                name=f"{block.name} #{number}", group=block.group
            )
            for number, arguments in enumerate(inputs, 1)
        ]
    cases.sort(key=lambda case: not case.visible)
    return cases, grader.problem_code.made_from | drawn.made_from


def _practice(grader: "Grader") -> Built:
    from judge.inputs.collector import DEFAULT_COUNT
    from judge.inputs.draw_apart import draw_blocks

    problem, domain, reference = grader.problem, grader.domain, grader.reference
    small = [block for block in problem.blocks if not block.options.get("large")]
    if not small and domain.is_complete and domain.is_typed:
        small = [Block("practice", "", 1, {})]
    counts = [block.options.get("count", DEFAULT_COUNT) for block in small]
    share = min(_PRACTICE_SHARE, _MAX_PRACTICE / max(sum(counts), 1))
    blocks = [
        block._replace(options=block.options | {"count": max(round(count * share), 2)})
        for block, count in zip(small, counts)
    ]
    cases = []
    with suppress(InputError, ProblemCodeError):  # Grading does not depend on these.
        drawn = draw_blocks(problem._replace(blocks=tuple(blocks)), "practice", grader.sandbox)
        for arguments in (arguments for inputs in drawn.inputs for arguments in inputs):
            with suppress(ProblemCodeError):
                cases.append(reference.case_for(arguments)._replace(visible=True))
        return cases, drawn.made_from
    return [], {}
