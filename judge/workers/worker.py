"""A thread's handle on its worker process, which it replaces if it is lost."""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress

from judge.base import cache
from judge.model import Job
from judge.sandbox.inside.wire import receive, send
from judge.sandbox.launch import VARIABLES, bootstrap
from judge.sandbox.sandbox import Sandbox
from judge.store.packing import PackedResult, judge_error
from judge.workers.watchdog import Watch, Watchdog

_TRIES = 3


class Worker:
    """The process ends with the thread that started it, even if the judge is killed."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._has: set[str] = set()
        self._lock = threading.Lock()
        self._cancelled = False
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (closed in close)
        self._watchdog = Watchdog()

    def start(self) -> None:
        with self._lock:
            if self._process is None and not self._cancelled:
                call = f"main({os.getpid()}, confined={Sandbox.confines_by_default})"
                code = bootstrap(f"from judge.workers.process import main; {call}")
                self._process = subprocess.Popen(
                    [sys.executable, "-S", "-P", "-c", code],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=self._errors,
                    env=VARIABLES | {"JUDGE_CACHE_DIR": os.path.abspath(cache.folder())},
                    start_new_session=True,  # Ctrl-C is for the judge to act on.
                )

    def judge(
        self, job: Job, suite: bytes, when_slow: Callable[[], None] | None = None
    ) -> PackedResult:
        for _ in range(_TRIES):
            self.start()
            if not (process := self._process) or not (process.stdin and process.stdout):
                break
            watch = self._watchdog.watch = Watch(process, len(suite), when_slow)
            try:
                needed = None if job.suite in self._has else suite
                send(process.stdin.fileno(), pickle.dumps(job), needed)
                fields, opened = receive(process.stdout.fileno())
            except (EOFError, OSError):
                self._stop()
                if watch.overran:
                    return judge_error("the judge spent too long on this submission's results")
            else:
                self._has |= {job.suite} if opened else set()
                return PackedResult(*fields)
            finally:
                self._watchdog.watch = None
        self._errors.seek(0)
        last_line = self._errors.read().decode(errors="replace").strip().rpartition("\n")[2]
        return judge_error(f"a worker stopped {_TRIES} times on this submission. {last_line}")

    def cancel(self) -> None:
        """From another thread: makes `judge` return at once."""
        with self._lock:
            self._cancelled = True
            if self._process:
                self._process.kill()

    def close(self) -> None:
        self._stop()
        self._watchdog.close()
        self._errors.close()

    def _stop(self) -> None:
        with self._lock:
            process, self._process, self._has = self._process, None, set()
        if process:
            with suppress(OSError), process:  # At the end of its input, it stops by itself.
                pass
