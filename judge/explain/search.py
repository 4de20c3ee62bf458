"""Looks for the smallest input on which a program fails."""

import time
from collections.abc import Container, Sequence
from typing import Any

from judge.base.errors import ProblemCodeError
from judge.checking.checks import Checks
from judge.inputs.domain import Domain
from judge.inputs.shrink import complexity, shrink
from judge.model.case import Case, CheckedCase
from judge.model.observation import Ending
from judge.sandbox.runner import BatchLostError, Runner
from judge.suite.reference import Reference
from judge.values.codec import decode, encode

_STARTS = 3  # Shrinking can get stuck, so it starts from several failures.
_CALLS_FOR_A_PROCESS = 30  # What it costs to replace one.
COSTLY = (Ending.TIMED_OUT, Ending.FLOODED)


class SearchBudget:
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
        checks: Checks,
        reference: Reference,
        domain: Domain,
        runner: Runner,
        secret: Container[bytes] = (),
    ) -> None:
        """The search never arrives at a `secret` input, even by chance."""
        self._secret = secret
        self._checks, self._reference, self._domain = checks, reference, domain
        self._runner = runner

    def alone(self, case: Case) -> CheckedCase:
        """As the first call of a fresh process, which is how a reader would repeat it."""
        self._runner.restart()
        return self._checks.attempt(self._runner, case)

    def repeated(self, attempt: CheckedCase) -> CheckedCase:
        return attempt if attempt.observation.alone else self.alone(attempt.case)

    def survey(self, cases: Sequence[Case], budget: SearchBudget) -> list[CheckedCase]:
        attempts: list[CheckedCase] = []
        try:
            for attempt in self._checks.attempts(self._runner, cases):
                attempts.append(attempt)
                budget.calls -= _CALLS_FOR_A_PROCESS if attempt.observation.is_fatal else 1
                is_stuck = attempt.observation.ending in COSTLY or attempt.observation.at_import
                if is_stuck or budget.is_spent():
                    break
        except BatchLostError:
            budget.renew()
            attempts += self.survey(cases[len(attempts) :], budget)
        return attempts

    def smallest(self, failures: Sequence[CheckedCase], budget: SearchBudget) -> CheckedCase | None:
        """The smallest failure to be had from these that a fresh process repeats."""
        starts = sorted(failures, key=lambda attempt: len(attempt.case.arguments))[:_STARTS]
        found = [self._shrunk(start, budget) for start in starts]
        found.sort(key=lambda attempt: complexity(decode(attempt.case.arguments)))
        repeats = ((attempt, self.repeated(attempt)) for attempt in (*found, *starts))
        return next((again for attempt, again in repeats if again.fails_like(attempt)), None)

    def _shrunk(self, start: CheckedCase, budget: SearchBudget) -> CheckedCase:
        best = start

        def still_fails(arguments: list[Any]) -> bool:
            nonlocal best
            budget.calls -= 1
            if (packed := encode(arguments)) in self._secret:
                return False
            try:
                case = self._reference.case_for(packed)._replace(visible=start.case.visible)
                attempt = self._checks.attempt(self._runner, case)
            except ProblemCodeError:
                return False
            if attempt.observation.ending in COSTLY:
                budget.calls = 0
            best = attempt if attempt.fails_like(start) else best
            return best is attempt

        arguments = decode(start.case.arguments)
        try:
            if self._domain.is_complete and not self._domain.complaint(arguments):
                shrink(self._domain, arguments, still_fails, budget.is_spent)
        except ProblemCodeError:
            pass  # The filter met an input that it was not written for.
        return best
