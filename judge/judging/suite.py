"""A problem's cases with their answers: drawn once for each seed, then read from the cache."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from judge import cache
from judge.errors import InputError, ProblemCodeError
from judge.judging.records import Case
from judge.problem.model import Problem
from judge.values.codec import decode

if TYPE_CHECKING:
    from judge.judging.oracle import Oracle

Built = tuple[list[Case], dict[str, str]]  # With the digests of the files that drawing imported.
_PRACTICE_SHARE = 0.5
_MAX_PRACTICE = 200


def load_suite(
    problem: Problem, seed: int, oracle: Callable[[], "Oracle"], *, confined: bool
) -> Built:
    return _cached(problem, f"suite {seed} {confined}", lambda: _suite(problem, seed, oracle()))


def load_practice(problem: Problem, seed: int, oracle: Callable[[], "Oracle"]) -> list[Case]:
    """Small cases that are drawn apart from the suite's, and so may be shown to students."""
    return _cached(problem, f"practice {seed}", lambda: _practice(problem, seed, oracle()))[0]


def _cached(problem: Problem, purpose: str, build: Callable[[], Built]) -> Built:
    key = cache.key_for(purpose, problem.digest, problem.folder)
    if stored := cache.fetch(key):
        return [Case(*case) for case in stored[0]], stored[1]
    built = build()
    cache.store(key, built, built[1])
    return built


def _suite(problem: Problem, seed: int, oracle: "Oracle") -> Built:
    from judge.cases.draw_apart import draw_blocks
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


def _practice(problem: Problem, seed: int, oracle: "Oracle") -> Built:
    from judge.cases.collector import DEFAULT_COUNT
    from judge.cases.draw_apart import draw_blocks
    from judge.problem.domain import Domain
    from judge.problem.model import Block

    domain = Domain(problem)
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
        drawn = draw_blocks(problem._replace(blocks=tuple(blocks)), f"practice {seed}")
        for arguments in (arguments for inputs in drawn.inputs for arguments in inputs):
            with suppress(ProblemCodeError):
                cases.append(oracle.case_for(arguments)._replace(visible=True))
        return cases, drawn.made_from
    return [], {}
