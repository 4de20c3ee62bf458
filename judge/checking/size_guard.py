"""Keeps out a result that would take the judge's memory or time just to read and compare.

A few megabytes can stand for gigabytes of empty lists, or for a set whose hashes all collide.
So a large result that is not the expected one is first read in the sandbox, under limits.
"""

import os

from judge.base.errors import JudgeError
from judge.model import Case, Ending, Limits, Observation, Program, steps_of
from judge.sandbox.replies import GARBLED
from judge.sandbox.runner import Runner
from judge.sandbox.sandbox import Sandbox
from judge.values.codec import packages_for

_HARMLESS_BYTES = 1 << 14
_SPARE_ITEMS = 1 << 20  # Beyond twice the right answer's.
# For each byte of the right answer, ample for any value: an empty list is 1 byte, and 64 once read.
_MIN_MEMORY, _MEMORY_PER_BYTE = 256 << 20, 100
_MIN_SECONDS, _SECONDS_PER_BYTE = 1.0, 1e-5


class SizeGuard:
    """Refuses an observation that is out of all proportion to the expected one."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._runner: Runner | None = None

    def vetted(self, case: Case, observation: Observation) -> Observation:
        """The observation itself, or one without channels in its place."""
        if observation.ending is Ending.FINISHED and len(observation.steps) != len(case.steps):
            return GARBLED._replace(printed=observation.printed)
        if len(observation.channels) <= _HARMLESS_BYTES:
            return observation
        sent: list[bytes] = []
        for got, expected in zip(observation.steps, case.steps):
            sent += [ours for ours, theirs in zip(got, expected) if ours != theirs]
        if sum(map(len, sent)) <= _HARMLESS_BYTES or not self._sandbox.confined:
            return observation
        right = [channel for expected in case.steps for channel in expected]
        if any(got.arguments for got in observation.steps):
            right += [step.arguments for step in steps_of(case.script)]
        if self._is_in_proportion(sent, right):
            return observation
        return observation._replace(ending=Ending.OVERSIZED, channels=b"")

    def close(self) -> None:
        if self._runner:
            self._runner.restart()

    def _is_in_proportion(self, sent: list[bytes], right: list[bytes]) -> bool:
        runner = self._reader(sum(map(len, right)), packages_for(*sent, *right))
        for _ in range(2):  # A stall of the machine must not fail a right answer.
            reading = runner.call(sent, right, answer_bytes=0)
            if reading.ending is not Ending.TIMED_OUT:
                break
        match None if reading.at_import else reading.ending:
            case Ending.FINISHED if reading.last.value:
                sent_items, right_items = reading.last.returned
                return bool(sent_items <= 2 * right_items + _SPARE_ITEMS)
            case Ending.FINISHED:
                return True  # It is garbled, which the judge finds as cheaply.
            case Ending.TIMED_OUT | Ending.OUT_OF_MEMORY:
                return False
        raise JudgeError("the process that reads large results failed")

    def _reader(self, right_bytes: int, packages: tuple[str, ...]) -> Runner:
        seconds = max(_MIN_SECONDS, _SECONDS_PER_BYTE * right_bytes)
        limits = Limits(seconds, max(_MIN_MEMORY, _MEMORY_PER_BYTE * right_bytes), 1)
        runner = self._runner
        if not runner or (runner.limits, runner.program.value_packages) != (limits, packages):
            self.close()
            with open(os.path.join(os.path.dirname(__file__), "count_items.py")) as file:
                program = Program(file.read(), "count_items.py", "count_items", {})
            runner = Runner(self._sandbox, program._replace(value_packages=packages), limits)
        self._runner = runner
        return runner
