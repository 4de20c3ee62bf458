"""Sends small cases to the sandbox several at a time, which is much faster than one by one."""

from collections.abc import Container, Sequence

from judge.checking.checks import Checks
from judge.model import SMALL_CASE_BYTES, Case, CheckedCase, Observation
from judge.sandbox.runner import Runner

_MAX_CASES = 64


class Batches:
    """Checks cases that are asked for in order. The caller need not know of the batches."""

    def __init__(self, checks: Checks, runner: Runner, cases: Sequence[Case]) -> None:
        self._checks, self._runner, self._cases = checks, runner, cases
        self._ready: dict[int, Observation] = {}
        self._in_this_process: list[Case] = []

    def check(self, at: int, skipped_groups: Container[str] = ()) -> CheckedCase:
        """Later cases of the `skipped_groups` are left out of any batch that this one starts."""
        case = self._cases[at]
        if self._runner.takes_batches and at not in self._ready and not case.test:
            self._ready = self._run_batch(self._batch_from(at, skipped_groups))
        if observation := self._ready.get(at):
            checked = self._checks.check(case, observation)
        else:
            checked = self._checks.run(self._runner, case)
        self._in_this_process.append(case)
        if case.test or (checked.failure and checked.observation.is_fatal):
            self._in_this_process.clear()
        return checked

    def _batch_from(self, start: int, skipped_groups: Container[str]) -> dict[int, Case]:
        batch: dict[int, Case] = {}
        for at in range(start, len(self._cases)):
            case = self._cases[at]
            if case.group in skipped_groups:
                continue
            is_large = len(case.script) + len(case.expected) > SMALL_CASE_BYTES or case.test
            # A process must not hold a hidden input while it answers a visible one.
            if is_large or case.visible != self._cases[start].visible or len(batch) == _MAX_CASES:
                break
            batch[at] = case
        return batch

    def _run_batch(self, batch: dict[int, Case]) -> dict[int, Observation]:
        if len(batch) < 2:
            return {}
        scripts, size = (
            [case.script for case in batch.values()],
            self._checks.answer_bytes(batch.values()),
        )
        observations = self._runner.run_batch(scripts, answer_bytes=size)
        # A program may keep state, so a process that replaces a lost one does the same work first.
        for case in () if observations else self._in_this_process:
            self._runner.run(case.script, answer_bytes=self._checks.answer_bytes([case]))
        return dict(zip(batch, observations))
