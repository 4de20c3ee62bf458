"""Looks for the smallest input on which a program fails."""

import math
import time
from collections.abc import Callable, Container, Sequence
from contextlib import suppress

from judge.base.errors import ProblemCodeError
from judge.checking.batches import Batches
from judge.inputs.forms import domain_for, sequence_block
from judge.inputs.shrink import complexity, shrink, shrink_steps
from judge.model import Case, CheckedCase, Ending, Step, arguments_of, steps_of, with_arguments
from judge.sandbox.runner import Runner
from judge.suite.reference import Reference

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
    """Tries one program on further inputs, each of which the reference answers."""

    def __init__(self, reference: Reference, runner: Runner, secret: Container[bytes] = ()) -> None:
        """The search never arrives at a `secret` input, even by chance."""
        self._reference, self._runner, self._secret = reference, runner, secret
        self._checks, self._domain = reference.checks, reference.domain

    def alone(self, case: Case) -> CheckedCase:
        """As the first call of a fresh process, which is how a reader would repeat it."""
        self._runner.restart()
        return self._checks.run(self._runner, case)

    def repeated(self, checked: CheckedCase) -> CheckedCase:
        return checked if checked.observation.alone else self.alone(checked.case)

    def survey(
        self, cases: Sequence[Case], budget: SearchBudget, failures: float = math.inf
    ) -> list[CheckedCase]:
        """Runs as many of the cases as the budget allows, or until that many have failed."""
        surveyed, batches = [], Batches(self._checks, self._runner, cases)
        for at in range(len(cases)):
            took_batches = self._runner.takes_batches
            surveyed.append(batches.check(at))
            if took_batches and not self._runner.takes_batches:
                budget.renew()  # Its time went on a lost batch, which showed nothing.
            observation = surveyed[-1].observation
            budget.calls -= _CALLS_FOR_A_PROCESS if observation.is_fatal else 1
            if observation.ending in COSTLY or observation.at_import or budget.is_spent():
                break
            if not (failures := failures - bool(surveyed[-1].failure)):
                break
        return surveyed

    def smallest(self, failures: Sequence[CheckedCase], budget: SearchBudget) -> CheckedCase | None:
        """The smallest failure to be had from these that a fresh process repeats."""
        starts = sorted(failures, key=lambda checked: len(checked.case.script))[:_STARTS]
        found = [self._shrunk(start, budget) for start in starts]
        found.sort(key=lambda one: (len(one.case.steps), complexity(arguments_of(one.case.script))))
        repeats = ((checked, self.repeated(checked)) for checked in (*found, *starts))
        return next((again for checked, again in repeats if again.fails_like(checked)), None)

    def _shrunk(self, start: CheckedCase, budget: SearchBudget) -> CheckedCase:
        best, problem = start, self._checks.problem

        def still_fails(script: bytes) -> bool:
            nonlocal best
            budget.calls -= 1
            if script in self._secret:
                return False
            try:
                case = self._reference.case_for(script)._replace(visible=start.case.visible)
                checked = self._checks.run(self._runner, case)
            except ProblemCodeError:
                return False
            if checked.observation.ending in COSTLY:
                budget.calls = 0
            best = checked if checked.fails_like(start) else best
            return best is checked

        def with_fewer_steps(steps: list[Step]) -> bool:
            script = problem.script(steps)
            domain = domain_for(problem, self._domain, script)
            return bool(domain and not domain.complaint(arguments_of(script))) and still_fails(
                script
            )

        with suppress(ProblemCodeError):  # The filter met an input that it was not written for.
            is_sequence, before = sequence_block(problem, steps_of(start.case.script)), None
            while best is not before and not budget.is_spent():
                if is_sequence:
                    shrink_steps(steps_of(best.case.script), with_fewer_steps, budget.is_spent)
                before = best
                self._shrink_values(best.case.script, still_fails, budget)
                before = before if is_sequence else best
        return best

    def _shrink_values(
        self, script: bytes, still_fails: Callable[[bytes], bool], budget: SearchBudget
    ) -> None:
        domain, arguments = (
            domain_for(self._checks.problem, self._domain, script),
            arguments_of(script),
        )
        if domain and domain.is_complete and not domain.complaint(arguments):
            shrink(
                domain,
                arguments,
                lambda new: still_fails(with_arguments(script, new)),
                budget.is_spent,
            )
