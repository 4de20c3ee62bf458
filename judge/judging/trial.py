"""Runs a program through a suite, in one process."""

from collections.abc import Sequence

from judge.judging.examiner import Examiner
from judge.judging.records import Attempt, Case, Flaw
from judge.result import Verdict
from judge.sandbox.records import Ending
from judge.sandbox.runner import BatchLostError, Runner

MAX_TIMEOUTS_IN_A_ROW = 5
MAX_TIMEOUTS_BEFORE_ANY_PASS = 3
MAX_FATAL_IN_A_ROW = 50
MAX_RERUNS = 5
_FLOOD_BYTES = 1 << 20


class Trial:
    def __init__(self, examiner: Examiner, runner: Runner) -> None:
        self._examiner, self.runner = examiner, runner
        self._reruns = 0
        self._surely_slow = False
        self.slowed_by_prints = False
        self.gave_up = False

    def attempts(self, cases: Sequence[Case], *, to_first_failure: bool = False) -> list[Attempt]:
        try:
            return self._attempts(cases, to_first_failure)
        except BatchLostError as lost:
            # From the start, so that the process goes through the same calls.
            self._surely_slow |= lost.cut_off
            return self._attempts(cases, to_first_failure)

    def _attempts(self, cases: Sequence[Case], to_first_failure: bool) -> list[Attempt]:
        """Leaves out the rest of a group that has failed, since it can earn nothing."""
        attempts: list[Attempt] = []
        failed_groups: set[str] = set()
        patience, fatal_in_a_row = MAX_TIMEOUTS_BEFORE_ANY_PASS, 0
        for attempt in self._examiner.attempts(self.runner, cases, failed_groups):
            if attempt.outcome.ending is Ending.TIMED_OUT and not attempt.outcome.at_import:
                attempt = self._second_chance(attempt)
            attempts.append(attempt)
            fatal_in_a_row = fatal_in_a_row + 1 if attempt.outcome.is_fatal else 0
            if attempt.flaw is None:
                patience = MAX_TIMEOUTS_IN_A_ROW
                continue
            if attempt.outcome.at_import or to_first_failure:
                break
            failed_groups.add(attempt.case.group)
            patience -= attempt.outcome.ending is Ending.TIMED_OUT
            if not patience or fatal_in_a_row == MAX_FATAL_IN_A_ROW:
                tried = {id(one.case) for one in attempts}
                untried = (case for case in cases if id(case) not in tried)
                self.gave_up = any(case.group not in failed_groups for case in untried)
                break
        return attempts

    def _second_chance(self, slow: Attempt) -> Attempt:
        """A stall of the machine, or the cost of printing, must not fail a right answer."""
        stopped, printed = slow.outcome.cut_off, slow.outcome.printed_bytes
        again = slow
        if printed and not self.runner.muted:
            self.runner.mute()
            again = self._examiner.attempt(self.runner, slow.case)
            self.slowed_by_prints = again.flaw is None
        elif self._reruns < MAX_RERUNS and not (stopped and self._surely_slow):
            again = self._examiner.attempt(self.runner, slow.case)
            self._reruns += 1
        if again.outcome.ending is not Ending.TIMED_OUT:
            return again
        self._surely_slow = True
        if printed >= _FLOOD_BYTES:
            reason = f"The call was still printing after {printed / 2**20:.0f} MB."
            return slow._replace(flaw=Flaw(Verdict.OLE, reason))
        return slow
