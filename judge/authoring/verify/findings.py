"""What verifying a problem found."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from judge.model.case import CheckedCase
from judge.model.problem import Problem
from judge.values.codec import decode
from judge.values.display import show_call

_MAX_LISTED = 5


class Finding(NamedTuple):
    level: Literal["ok", "warning", "weakness"]
    message: str
    next_step: str = ""
    details: tuple[str, ...] = ()


class Verification(NamedTuple):
    problem: str
    findings: tuple[Finding, ...]

    @property
    def sound(self) -> bool:
        return all(finding.level != "weakness" for finding in self.findings)


def listed(items: Sequence[object]) -> str:
    more = f" and {len(items) - _MAX_LISTED:,} more" if len(items) > _MAX_LISTED else ""
    return ", ".join(map(str, items[:_MAX_LISTED])) + more


def how_to_catch(problem: Problem, path: str) -> str:
    return f"Run `judge case add {problem.handle} --from {path}`."


def evidence(problem: Problem, attempts: Sequence[CheckedCase]) -> tuple[str, ...]:
    return tuple(
        f"{show_call(problem.function, decode(attempt.case.arguments))}: {attempt.failure.reason}"
        for attempt in attempts
        if attempt.failure
    )
