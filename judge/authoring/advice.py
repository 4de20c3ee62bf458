"""Lines that several checks put under a finding."""

from collections.abc import Sequence

from judge.judging.records import Attempt
from judge.problem.model import Problem
from judge.values.codec import decode
from judge.values.display import show_call


def how_to_catch(problem: Problem, path: str) -> str:
    return f"Run `judge case add {problem.handle} --from {path}`."


def evidence(problem: Problem, attempts: Sequence[Attempt]) -> tuple[str, ...]:
    return tuple(
        f"{show_call(problem.function, decode(attempt.case.arguments))}: {attempt.flaw.reason}"
        for attempt in attempts
        if attempt.flaw
    )
