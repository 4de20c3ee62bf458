"""A case, and what came of checking a program against it."""

from typing import NamedTuple

from judge.base.channels import Channel
from judge.model.observation import NO_ERROR, Channels, ErrorInfo, Observation, channels_in
from judge.model.result import Verdict
from judge.model.tests import TestRef

SMALL_CASE_BYTES = 4096


class Case(NamedTuple):
    """A script, and what its channels should show."""

    script: bytes
    expected: bytes  # The `channels` of the reference's own observation.
    in_place: tuple[int, ...] = ()  # The positions of the arguments that must end as it left them.
    name: str = ""
    group: str = ""
    visible: bool = False
    test: TestRef | None = None  # Then its script only names it, and is never run.

    @property
    def is_small(self) -> bool:
        return len(self.script) <= SMALL_CASE_BYTES and not self.test

    @property
    def steps(self) -> list[Channels]:
        """What each step should show."""
        return channels_in(self.expected)

    @property
    def raises(self) -> str | None:
        """The exception that its last step must raise."""
        return self.steps[-1].error.name or None


class Failure(NamedTuple):
    """How an observation differs from its case."""

    verdict: Verdict
    reason: str
    error: ErrorInfo = NO_ERROR  # The exception or the stop that the reason tells of.
    wrong_type: bool = False
    step: int = -1
    channel: Channel | None = None  # None if the script did not finish.
    lines: tuple[str, ...] = ()  # Of a test, up to the one that failed.
    credit: float | None = None  # The share of its points that a test gave even so.


class CheckedCase(NamedTuple):
    """A case, one program's observation of it, and the failure if there was one."""

    case: Case
    observation: Observation
    failure: Failure | None

    @property
    def verdict(self) -> Verdict:
        return self.failure.verdict if self.failure else Verdict.AC

    @property
    def error(self) -> ErrorInfo:
        return self.failure.error if self.failure else NO_ERROR

    @property
    def expected(self) -> Channels:
        """At the step that failed, or else at the last."""
        return self.case.steps[self.failure.step if self.failure else -1]

    @property
    def got(self) -> Channels:
        """At the same step as `expected`."""
        step = self.failure.step if self.failure else -1
        return self.observation.steps[step] if step >= 0 else self.observation.last

    def fails_like(self, other: "CheckedCase") -> bool:
        return self._symptom == other._symptom

    @property
    def _symptom(self) -> tuple[object, ...]:
        return (
            self.verdict,
            self.error.name,
            self.failure and (self.failure.wrong_type, self.failure.channel is Channel.OUTPUT),
        )
