"""Ends a worker that is stuck on one job.

A submission's own time is limited in the sandbox. This limits the worker's, whatever a reply
makes it do.
"""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from subprocess import Popen

from judge.sandbox.stopwatch import cpu_seconds

MAX_CPU_SECONDS = 30.0
MAX_STILL_SECONDS = 60.0
SLOW_SECONDS = 0.7
_SECONDS_PER_BYTE = 2e-5  # Of the problem's cases, which take time to compare.
_WATCHING_SHARE = 0.1  # A worker computes a little while it times a call.
_TICK_SECONDS = 0.1


@dataclass
class Watch:
    """One job of one worker."""

    process: Popen[bytes]
    case_bytes: int
    when_slow: Callable[[], None] | None
    started: float = field(default_factory=time.monotonic)
    first_cpu: float | None = None
    last_cpu: float = 0.0
    still_seconds: float = 0.0
    overran: bool = False

    def check(self) -> None:
        elapsed = time.monotonic() - self.started
        if self.when_slow and elapsed > SLOW_SECONDS:
            tell, self.when_slow = self.when_slow, None
            tell()
        if sys.platform != "linux":  # No other system shows a process's CPU time so simply.
            return
        cpu = cpu_seconds(self.process.pid)
        self.first_cpu = cpu if self.first_cpu is None else self.first_cpu
        self.still_seconds = self.still_seconds + _TICK_SECONDS if cpu == self.last_cpu else 0.0
        self.last_cpu = cpu
        allowed = MAX_CPU_SECONDS + _SECONDS_PER_BYTE * self.case_bytes + _WATCHING_SHARE * elapsed
        self.overran = cpu - self.first_cpu > allowed
        if self.overran or self.still_seconds > MAX_STILL_SECONDS:
            self.process.kill()


class Watchdog:
    """A thread that checks whichever job is in `watch`."""

    def __init__(self) -> None:
        self.watch: Watch | None = None
        self._closed = threading.Event()
        threading.Thread(target=self._run, daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def _run(self) -> None:
        while not self._closed.wait(_TICK_SECONDS):
            if (watch := self.watch) and not watch.overran:
                with suppress(OSError):  # The worker has gone, which its own thread will find.
                    watch.check()
