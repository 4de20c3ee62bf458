"""Runs a program through a suite, in one process."""

from collections.abc import Iterator, Sequence

from judge.judging.examiner import Examiner
from judge.judging.records import Attempt, Case, Flaw
from judge.result import Verdict
from judge.sandbox.records import Ending
from judge.sandbox.runner import Runner

MAX_TIMEOUTS_IN_A_ROW = 5
MAX_TIMEOUTS_BEFORE_ANY_PASS = 3
_MAX_REPRIEVES = 3  # For calls that had to be stopped, and passed when run again.
_FLOOD_BYTES = 1 << 20


class Trial:
    def __init__(self, examiner: Examiner, runner: Runner) -> None:
        self._examiner, self._runner = examiner, runner
        self._reprieves = 0
        self._surely_slow = False
        self.slowed_by_prints = False
        self.gave_up = False

    def attempts(self, cases: Sequence[Case]) -> Iterator[Attempt]:
        """Leaves out the rest of a group that has failed, since it can earn nothing."""
        failed_groups: set[str] = set()
        patience = MAX_TIMEOUTS_BEFORE_ANY_PASS
        for case in cases:
            if case.group in failed_groups:
                continue
            if not patience:
                self.gave_up = True
                return
            attempt = self._examiner.attempt(self._runner, case)
            if attempt.outcome.ending is Ending.TIMED_OUT and not attempt.outcome.at_import:
                attempt = self._second_chance(attempt)
            yield attempt
            if attempt.outcome.at_import:
                return
            if attempt.flaw is None:
                patience = MAX_TIMEOUTS_IN_A_ROW
            else:
                failed_groups.add(case.group)
                patience -= attempt.outcome.ending is Ending.TIMED_OUT

    def _second_chance(self, slow: Attempt) -> Attempt:
        """A stall of the machine, or the cost of printing, must not fail a right answer."""
        stopped, printed = slow.outcome.cut_off, slow.outcome.printed_bytes
        again = slow
        if printed and not self._runner.muted:
            self._runner.mute()
            again = self._examiner.attempt(self._runner, slow.case)
            self.slowed_by_prints = again.flaw is None
        elif not stopped or not (self._surely_slow or self._reprieves >= _MAX_REPRIEVES):
            again = self._examiner.attempt(self._runner, slow.case)
            self._reprieves += stopped
        if again.outcome.ending is not Ending.TIMED_OUT:
            return again
        self._surely_slow = True
        if printed >= _FLOOD_BYTES:
            reason = f"The call was still printing after {printed / 2**20:.0f} MB."
            return slow._replace(flaw=Flaw(Verdict.OLE, reason))
        return slow
