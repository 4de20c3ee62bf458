"""A case with its right answer, and one program's attempt at it. Values stay encoded."""

from typing import NamedTuple

from judge.result import Verdict
from judge.sandbox.records import Outcome

SMALL_CASE_BYTES = 4096


class Case(NamedTuple):
    arguments: bytes
    expected: bytes
    raises: str | None
    after: dict[int, bytes]  # What the arguments at these positions must become.
    name: str = ""
    group: str = ""
    visible: bool = False


class Flaw(NamedTuple):
    verdict: Verdict
    reason: str
    wrong_type: bool = False


class Attempt(NamedTuple):
    case: Case
    outcome: Outcome
    flaw: Flaw | None

    @property
    def verdict(self) -> Verdict:
        return self.flaw.verdict if self.flaw else Verdict.AC

    def fails_like(self, other: "Attempt") -> bool:
        return self._symptom == other._symptom

    @property
    def _symptom(self) -> tuple[Verdict, str, bool]:
        return self.verdict, self.outcome.fault.name, bool(self.flaw and self.flaw.wrong_type)
