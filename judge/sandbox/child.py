"""What confined and plain children have in common."""

import os
from abc import ABC, abstractmethod
from typing import NamedTuple

from judge.base.errors import JudgeError
from judge.model import Ending, ErrorInfo, Observation
from judge.sandbox.inside.wire import MAX_PRINTED_BYTES

_KEPT_BYTES = 1000  # From each end of the output.


class ServerLostError(JudgeError):
    """The fork server has ended, so another must be started."""

    def __init__(self) -> None:
        super().__init__("the sandbox's fork server stopped")


class Budget(NamedTuple):
    """What one request may cost before its process is stopped."""

    stop_after: float
    overhead: float  # CPU seconds allowed for passing the values in and out.
    reply_bytes: int
    is_partial: bool = False  # Whether it is one of many short requests that make up a case.


class Child(ABC):
    """A process that runs one program."""

    output: int  # A file that the child's prints are appended to.

    def ask(self, request: bytes, budget: Budget) -> Observation:
        observation = self._exchange(request, budget)
        size = os.fstat(self.output).st_size
        if not size:
            return observation
        if size >= MAX_PRINTED_BYTES:
            observation = observation._replace(ending=Ending.FLOODED, cause=observation.error)
        printed = self._read(0, size if size <= 2 * _KEPT_BYTES else _KEPT_BYTES)
        if size > 2 * _KEPT_BYTES:
            printed += "…\n…" + self._read(size - _KEPT_BYTES, _KEPT_BYTES)
        os.ftruncate(self.output, 0)
        return observation._replace(printed=printed, printed_bytes=size)

    def _read(self, start: int, size: int) -> str:
        os.lseek(self.output, start, os.SEEK_SET)
        return os.read(self.output, size).decode(errors="replace")

    def grown_bytes(self) -> int:
        """How much of its memory limit it has taken up, if it has one."""
        return 0

    @abstractmethod
    def _exchange(self, request: bytes, budget: Budget) -> Observation: ...

    @abstractmethod
    def limit_memory(self, size: int, *, with_threads: bool) -> None: ...

    @abstractmethod
    def close(self) -> None: ...


def ended_with(status: int) -> Observation:
    import signal  # It is slow to import, and is needed only after a crash.

    if status >= 0:
        return Observation(Ending.CRASHED, cause=ErrorInfo((), f"it exited with status {status}"))
    name = next((one.name for one in signal.Signals if one == -status), f"signal {-status}")
    return Observation(Ending.CRASHED, cause=ErrorInfo((name,), f"it was ended by {name}"))
