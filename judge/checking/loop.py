"""Runs a program through a suite, in one process."""

from collections.abc import Sequence

from judge.checking.checks import Checks
from judge.model.case import Case, CheckedCase, Failure
from judge.model.observation import Ending
from judge.model.result import Verdict
from judge.sandbox.runner import BatchLostError, Runner

MAX_TIMEOUTS_IN_A_ROW = 5
MAX_TIMEOUTS_BEFORE_ANY_PASS = 3
MAX_FATAL_IN_A_ROW = 50
MAX_RERUNS = 5
_FLOOD_BYTES = 1 << 20


class Trial:
    def __init__(self, checks: Checks, runner: Runner) -> None:
        self._checks, self.runner = checks, runner
        self._reruns = 0
        self._surely_slow = False
        self.slowed_by_prints = False
        self.gave_up = False

    def attempts(
        self, cases: Sequence[Case], *, to_first_failure: bool = False
    ) -> list[CheckedCase]:
        try:
            return self._attempts(cases, to_first_failure)
        except BatchLostError as lost:
            # From the start, so that the process goes through the same calls.
            self._surely_slow |= lost.cut_off
            return self._attempts(cases, to_first_failure)

    def _attempts(self, cases: Sequence[Case], to_first_failure: bool) -> list[CheckedCase]:
        """Leaves out the rest of a group that has failed, since it can earn nothing."""
        attempts: list[CheckedCase] = []
        failed_groups: set[str] = set()
        patience, fatal_in_a_row = MAX_TIMEOUTS_BEFORE_ANY_PASS, 0
        for attempt in self._checks.attempts(self.runner, cases, failed_groups):
            if attempt.observation.ending is Ending.TIMED_OUT and not attempt.observation.at_import:
                attempt = self._second_chance(attempt)
            attempts.append(attempt)
            fatal_in_a_row = fatal_in_a_row + 1 if attempt.observation.is_fatal else 0
            if attempt.failure is None:
                patience = MAX_TIMEOUTS_IN_A_ROW
                continue
            if attempt.observation.at_import or to_first_failure:
                break
            failed_groups.add(attempt.case.group)
            patience -= attempt.observation.ending is Ending.TIMED_OUT
            if not patience or fatal_in_a_row == MAX_FATAL_IN_A_ROW:
                tried = {id(one.case) for one in attempts}
                untried = (case for case in cases if id(case) not in tried)
                self.gave_up = any(case.group not in failed_groups for case in untried)
                break
        return attempts

    def _second_chance(self, slow: CheckedCase) -> CheckedCase:
        """A stall of the machine, or the cost of printing, must not fail a right answer."""
        stopped, printed = slow.observation.cut_off, slow.observation.printed_bytes
        again = slow
        if printed and not self.runner.muted:
            self.runner.mute()
            again = self._checks.attempt(self.runner, slow.case)
            self.slowed_by_prints = again.failure is None
        elif self._reruns < MAX_RERUNS and not (stopped and self._surely_slow):
            again = self._checks.attempt(self.runner, slow.case)
            self._reruns += 1
        if again.observation.ending is not Ending.TIMED_OUT:
            return again
        self._surely_slow = True
        if printed >= _FLOOD_BYTES:
            reason = f"The call was still printing after {printed / 2**20:.0f} MB."
            return slow._replace(failure=Failure(Verdict.OLE, reason))
        return slow
