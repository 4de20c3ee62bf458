"""The loop that runs a program through its cases."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

from judge.checking.batches import Batches
from judge.checking.checks import Checks
from judge.model import Case, CheckedCase, Ending, ErrorInfo, Failure, Submission, Verdict
from judge.sandbox.runner import Runner

MAX_TIMEOUTS_IN_A_ROW = 5
MAX_TIMEOUTS_BEFORE_ANY_PASS = 3
MAX_FATAL_IN_A_ROW = 50
MAX_RERUNS = 5
_FLOOD_BYTES = 1 << 20


class SuiteRun:
    """One program's run through some cases."""

    def __init__(self, checks: Checks, runner: Runner, *, is_a_trial: bool = False) -> None:
        """In a trial, which no grade depends on, a slow call is not run again."""
        self._checks, self.runner = checks, runner
        self.checked: list[CheckedCase] = []
        self.gave_up = False  # Whether cases that could have earned points were left out.
        self.slowed_by_prints = False
        self._reruns, self._surely_slow = MAX_RERUNS * is_a_trial, False

    @property
    def failures(self) -> list[CheckedCase]:
        return [one for one in self.checked if one.failure]

    @property
    def passes(self) -> int:
        return len(self.checked) - len(self.failures)

    def run(self, cases: Sequence[Case], *, to_first_failure: bool = False) -> Self:
        """Leaves out the rest of a group that has failed, since it can earn nothing."""
        self._cases = cases
        batches, failed_groups = Batches(self._checks, self.runner, cases), set[str]()
        timeouts_left, fatal_in_a_row = MAX_TIMEOUTS_BEFORE_ANY_PASS, 0
        with self.runner:
            for at, case in enumerate(cases):
                if case.group in failed_groups:
                    continue
                checked = batches.check(at, failed_groups)
                checked = self._with_second_chance(checked) if checked.failure else checked
                self.checked.append(checked)
                if checked.failure is None:
                    timeouts_left, fatal_in_a_row = MAX_TIMEOUTS_IN_A_ROW, 0
                    continue
                if checked.observation.at_import or to_first_failure:
                    break
                failed_groups |= set() if checked.failure.credit else {case.group}
                if case.test:  # It says nothing of the next, which may be about another function.
                    continue
                fatal_in_a_row = fatal_in_a_row + 1 if checked.observation.is_fatal else 0
                timeouts_left -= checked.observation.ending is Ending.TIMED_OUT
                if not timeouts_left or fatal_in_a_row == MAX_FATAL_IN_A_ROW:
                    self.gave_up = any(one.group not in failed_groups for one in cases[at + 1 :])
                    break
        return self

    @property
    def _checks_prints(self) -> bool:
        rules = self._checks.problem.rules
        is_asked_for = rules.runs_programs or rules.stdout not in ("", "ignore")
        is_asked_for |= bool(self._checks.problem.tests)
        return is_asked_for or any(step.output for case in self._cases for step in case.steps)

    def _with_second_chance(self, first: CheckedCase) -> CheckedCase:
        """A stall of the machine, or the cost of printing, must not fail a right answer."""
        observation, printed, again = first.observation, first.observation.printed_bytes, first
        if observation.ending is not Ending.TIMED_OUT or observation.at_import:
            return first
        is_hopeless = observation.cut_off and (self._surely_slow or self.runner.lost_batch_to_time)
        if printed and not self.runner.muted and not self._checks_prints:
            self.runner.mute()
            again = self._checks.run(self.runner, first.case)
            self.slowed_by_prints = again.failure is None
        elif self._reruns < MAX_RERUNS and not is_hopeless:
            again = self._checks.run(self.runner, first.case)
            self._reruns += 1
        if again.observation.ending is not Ending.TIMED_OUT:
            return again
        self._surely_slow = True
        if printed >= _FLOOD_BYTES:
            reason = f"The call was still printing after {round(printed / 2**20)} MB."
            return first._replace(failure=Failure(Verdict.OLE, reason, observation.cause))
        return first


class JudgedPart(NamedTuple):
    """A submission, and the run of the part of it that was judged."""

    submission: Submission
    run: SuiteRun
    notes: Sequence[str] = ()  # On the statements that were passed over.
    missing_name_hint: Callable[[ErrorInfo], str | None] = lambda _: None
