"""What verifying a problem found."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from judge.model import CheckedCase, Problem, show_script

_MAX_LISTED = 5


class Finding(NamedTuple):
    """One thing that `judge verify` has to say, with what to do about it."""

    level: Literal["ok", "warning", "weakness"]
    message: str
    next_step: str = ""
    details: tuple[str, ...] = ()


class Verification(NamedTuple):
    """All that verifying one problem found."""

    problem: str
    findings: tuple[Finding, ...]

    @property
    def sound(self) -> bool:
        return all(finding.level != "weakness" for finding in self.findings)


def listed(items: Sequence[object]) -> str:
    more = f" and {len(items) - _MAX_LISTED:,} more" if len(items) > _MAX_LISTED else ""
    return ", ".join(map(str, items[:_MAX_LISTED])) + more


def how_to_catch(problem: Problem, path: str) -> str:
    if problem.tests and not problem.inputs.blocks:
        return f"Add a test that {path} fails."
    return f"Run `judge case add {problem.handle} --from {path}`."


def evidence(checked_cases: Sequence[CheckedCase]) -> tuple[str, ...]:
    return tuple(
        f"{show_script(checked.case.script)}: {checked.failure.reason}"
        for checked in checked_cases
        if checked.failure
    )
