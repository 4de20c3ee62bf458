"""Decides whether an observation is the one that its case expects."""

from collections import deque
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from judge.checking.checker import Checker
from judge.checking.endings import failure_of
from judge.checking.size_guard import SizeGuard
from judge.model.case import SMALL_CASE_BYTES, Case, CheckedCase, Failure
from judge.model.observation import Ending, Observation
from judge.model.problem import Problem
from judge.model.program import Program
from judge.sandbox.replies import GARBLED
from judge.sandbox.runner import Runner
from judge.sandbox.sandbox import Sandbox
from judge.values.codec import UnreadableError

if TYPE_CHECKING:
    from judge.checking.tests import PytestRunner

_LARGE_REMEMBERED = 8
_ROOM_FOR_OTHER_ANSWERS = 1 << 20


class Checks:
    """Checks observations under one problem's rules."""

    def __init__(self, problem: Problem, sandbox: Sandbox) -> None:
        self.problem, self.sandbox = problem, sandbox
        self.size_guard = SizeGuard(sandbox)
        self._checker = Checker(problem, sandbox) if problem.rules.checker else None
        self._large: deque[CheckedCase] = deque(maxlen=_LARGE_REMEMBERED)

    @cached_property
    def pytest(self) -> "PytestRunner":
        from judge.checking.tests import PytestRunner

        return PytestRunner(self.problem, self.sandbox)

    def close(self) -> None:
        self.rest()
        if "pytest" in vars(self):
            self.pytest.close()

    def rest(self) -> None:
        """Ends the processes that are quick to start again."""
        self._large.clear()
        self.size_guard.close()
        if self._checker:
            self._checker.runner.restart()

    def runner(self, program: Program) -> Runner:
        return Runner(self.sandbox, program, self.problem.limits)

    def run(self, runner: Runner, case: Case) -> CheckedCase:
        if case.test:
            return self.pytest.check(runner, case)
        return self.check(case, runner.run(case.script, answer_bytes=self.answer_bytes([case])))

    def answer_bytes(self, cases: Iterable[Case]) -> int:
        """About how large a right reply to these cases is."""
        size = _ROOM_FOR_OTHER_ANSWERS if self._checker else 0
        for case in cases:
            size += len(case.expected) + self.problem.rules.watches_arguments * len(case.script)
        return size

    def check(self, case: Case, observation: Observation) -> CheckedCase:
        if observation.ending is not Ending.FINISHED:
            return CheckedCase(case, observation, self.stopped(observation))
        if observation.channels == case.expected:
            return CheckedCase(case, observation, None)
        # Explaining a failure repeats its case, and a large result can take seconds to compare.
        for earlier in self._large:
            if earlier.case == case and earlier.observation.channels == observation.channels:
                return earlier._replace(case=case, observation=observation)
        observation = self.size_guard.vetted(case, observation)
        checked = CheckedCase(case, observation, self.failure(case, observation))
        if observation.channels and len(case.expected) > SMALL_CASE_BYTES:
            self._large.append(checked)
        return checked

    def stopped(self, observation: Observation) -> Failure:
        return failure_of(observation, self.problem.environment, self.problem.limits)

    def failure(
        self, case: Case, observation: Observation, *, thorough: bool = False
    ) -> Failure | None:
        """The first step's that has one. `thorough` checks even answers of equal bytes."""
        from judge.checking.channels import first_failure

        if observation.ending is not Ending.FINISHED:
            return self.stopped(observation)
        try:
            return first_failure(self.problem, self._checker, case, observation.steps, thorough)
        except UnreadableError:
            return self.stopped(GARBLED)
        except RecursionError:
            return self.stopped(Observation(Ending.UNSENDABLE))
