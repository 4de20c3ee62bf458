"""Keeps out a result that would take the judge's memory or time just to read.

A few megabytes can stand for gigabytes of empty lists, or for a set whose hashes all collide.
So a large result that is not the expected one is first read in the sandbox, under limits.
"""

from judge.errors import JudgeError
from judge.judging.records import Case
from judge.sandbox.records import Ending, Limits, Outcome, Program
from judge.sandbox.runner import Runner
from judge.sandbox.sandbox import Sandbox
from judge.values.codec import encode, holds_array

_HARMLESS_BYTES = 1 << 14
_MIN_MEMORY = 256 << 20
# Ample for any value of the right answer's size: an empty list is 1 byte, and 64 once read.
_MEMORY_PER_BYTE = 100
_MIN_SECONDS, _SECONDS_PER_BYTE = 1.0, 5e-6
_READER = Program(
    "from judge.values.codec import decode\ndef read(*parts): [decode(part) for part in parts]",
    "reader.py",
    "read",
    {},
)


class Screen:
    def __init__(self, sandbox: Sandbox, limits: Limits) -> None:
        self._sandbox, self._limits = sandbox, limits
        self._runner: Runner | None = None

    def vetted(self, case: Case, outcome: Outcome) -> Outcome:
        """The outcome itself, or an oversized one in its place."""
        value = b"" if outcome.value == case.expected else outcome.value
        changed = outcome.changed_arguments or b""
        if len(value) + len(changed) <= _HARMLESS_BYTES or not self._sandbox.confined:
            return outcome
        parts = [part for part in (value, changed) if part]
        right_bytes = len(case.expected) + (len(case.arguments) if changed else 0)
        reading = self._reader(parts, right_bytes).call(encode(parts), answer_bytes=0)
        if reading.at_import:
            raise JudgeError("the sandbox could not start a process to read a result")
        if reading.ending in (Ending.RETURNED, Ending.RAISED):
            return outcome
        return outcome._replace(ending=Ending.OVERSIZED, value=b"", changed_arguments=None)

    def close(self) -> None:
        if self._runner:
            self._runner.restart()

    def _reader(self, parts: list[bytes], right_bytes: int) -> Runner:
        program = _READER._replace(takes_arrays=any(map(holds_array, parts)))
        limits = self._limits._replace(
            seconds=max(_MIN_SECONDS, _SECONDS_PER_BYTE * right_bytes),
            memory_bytes=max(_MIN_MEMORY, _MEMORY_PER_BYTE * right_bytes),
        )
        if not self._runner or (self._runner.program, self._runner.limits) != (program, limits):
            self.close()
            self._runner = Runner(self._sandbox, program, limits)
        return self._runner
