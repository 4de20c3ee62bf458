"""Looks for the smallest input on which a program fails."""

import time
from collections.abc import Container, Sequence
from typing import Any

from judge.cases.shrink import complexity, shrink
from judge.errors import ProblemCodeError
from judge.judging.examiner import Examiner
from judge.judging.oracle import Oracle
from judge.judging.records import Attempt, Case
from judge.problem.domain import Domain
from judge.sandbox.records import Ending
from judge.sandbox.runner import BatchLostError, Runner
from judge.values.codec import decode, encode

_STARTS = 3  # Shrinking can get stuck, so it starts from several failures.
_CALLS_FOR_A_PROCESS = 30  # What it costs to replace one.
COSTLY = (Ending.TIMED_OUT, Ending.FLOODED)


class Allowance:
    """A search's share of calls and of time. Running out never changes a verdict."""

    def __init__(self, calls: int, seconds: float) -> None:
        self.calls = calls
        self._seconds = seconds
        self.renew()

    def renew(self) -> None:
        self._deadline = time.monotonic() + self._seconds

    def is_spent(self) -> bool:
        return self.calls <= 0 or time.monotonic() > self._deadline


class Search:
    def __init__(
        self,
        examiner: Examiner,
        oracle: Oracle,
        domain: Domain,
        runner: Runner,
        secret: Container[bytes] = (),
    ) -> None:
        """The search never arrives at a `secret` input, even by chance."""
        self._secret = secret
        self._examiner, self._oracle, self._domain = examiner, oracle, domain
        self._runner = runner

    def alone(self, case: Case) -> Attempt:
        """As the first call of a fresh process, which is how a reader would repeat it."""
        self._runner.restart()
        return self._examiner.attempt(self._runner, case)

    def repeated(self, attempt: Attempt) -> Attempt:
        return attempt if attempt.outcome.alone else self.alone(attempt.case)

    def survey(self, cases: Sequence[Case], allowance: Allowance) -> list[Attempt]:
        attempts: list[Attempt] = []
        try:
            for attempt in self._examiner.attempts(self._runner, cases):
                attempts.append(attempt)
                allowance.calls -= _CALLS_FOR_A_PROCESS if attempt.outcome.is_fatal else 1
                is_stuck = attempt.outcome.ending in COSTLY or attempt.outcome.at_import
                if is_stuck or allowance.is_spent():
                    break
        except BatchLostError:
            allowance.renew()
            attempts += self.survey(cases[len(attempts) :], allowance)
        return attempts

    def smallest(self, failures: Sequence[Attempt], allowance: Allowance) -> Attempt | None:
        """The smallest failure to be had from these that a fresh process repeats."""
        starts = sorted(failures, key=lambda attempt: len(attempt.case.arguments))[:_STARTS]
        found = [self._shrunk(start, allowance) for start in starts]
        found.sort(key=lambda attempt: complexity(decode(attempt.case.arguments)))
        repeats = ((attempt, self.repeated(attempt)) for attempt in (*found, *starts))
        return next((again for attempt, again in repeats if again.fails_like(attempt)), None)

    def _shrunk(self, start: Attempt, allowance: Allowance) -> Attempt:
        best = start

        def still_fails(arguments: list[Any]) -> bool:
            nonlocal best
            allowance.calls -= 1
            if (packed := encode(arguments)) in self._secret:
                return False
            try:
                case = self._oracle.case_for(packed)._replace(visible=start.case.visible)
                attempt = self._examiner.attempt(self._runner, case)
            except ProblemCodeError:
                return False
            if attempt.outcome.ending in COSTLY:
                allowance.calls = 0
            best = attempt if attempt.fails_like(start) else best
            return best is attempt

        arguments = decode(start.case.arguments)
        try:
            if self._domain.is_complete and not self._domain.complaint(arguments):
                shrink(self._domain, arguments, still_fails, allowance.is_spent)
        except ProblemCodeError:
            pass  # The filter met an input that it was not written for.
        return best
