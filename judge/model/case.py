"""A case with its right answer, and one program's attempt at it. Values stay encoded."""

from typing import NamedTuple

from judge.model.observation import Observation
from judge.model.result import Verdict

SMALL_CASE_BYTES = 4096


class Case(NamedTuple):
    arguments: bytes
    expected: bytes
    raises: str | None
    after: dict[int, bytes]  # What the arguments at these positions must become.
    name: str = ""
    group: str = ""
    visible: bool = False


class Failure(NamedTuple):
    verdict: Verdict
    reason: str
    wrong_type: bool = False


class CheckedCase(NamedTuple):
    case: Case
    observation: Observation
    failure: Failure | None

    @property
    def verdict(self) -> Verdict:
        return self.failure.verdict if self.failure else Verdict.AC

    def fails_like(self, other: "CheckedCase") -> bool:
        return self._symptom == other._symptom

    @property
    def _symptom(self) -> tuple[Verdict, str, bool]:
        return (
            self.verdict,
            self.observation.error.name,
            bool(self.failure and self.failure.wrong_type),
        )
