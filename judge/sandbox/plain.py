"""An unconfined child for one's own code, using only what every platform has."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from judge.base.errors import JudgeError
from judge.model import Ending, Environment, Observation
from judge.sandbox.child import Budget, Child, ended_with
from judge.sandbox.inside.folders import remove_folder
from judge.sandbox.inside.wire import HEADER_BYTES, body_size, read_exactly, receive
from judge.sandbox.launch import bootstrap
from judge.sandbox.replies import read_reply


class PlainChild(Child):
    """An ordinary subprocess, for `--no-sandbox`."""

    def __init__(self, variables: dict[str, str], environment: Environment) -> None:
        self._file = tempfile.TemporaryFile("a+b")  # noqa: SIM115 (closed in close)
        self.output = self._file.fileno()
        self._folder = tempfile.mkdtemp(prefix="judge-") if environment.has_workspace else None
        code = bootstrap("from judge.sandbox.inside import executor; executor.serve_unconfined()")
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-X", "utf8", "-c", code, *environment.preloads],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._file,
            env=variables,
            cwd=environment.own_folder or self._folder,
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self._thread = ThreadPoolExecutor(1)  # Windows cannot wait on a pipe with a time-out.
        try:
            receive(self._replies.fileno())
        except EOFError:
            self.close()
            raise JudgeError("a Python subprocess could not be started") from None

    def limit_memory(self, size: int, *, with_threads: bool) -> None:
        """There is no portable way, so only the time limit holds."""

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._thread.shutdown(wait=False)
        for stream in (self._requests, self._replies, self._file):
            with suppress(OSError):
                stream.close()
        if self._folder:
            remove_folder(self._folder)

    def _exchange(self, request: bytes, budget: Budget) -> Observation:
        os.lseek(self.output, 0, os.SEEK_SET)
        started = time.monotonic()
        reply = self._thread.submit(self._converse, request, budget.reply_bytes)
        try:
            observation = reply.result(budget.stop_after + budget.overhead)
        except TimeoutError:
            observation = Observation(Ending.TIMED_OUT, cut_off=True)
        except (EOFError, OSError):
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(1)
            self._process.kill()
            return ended_with(self._process.wait())
        elapsed = time.monotonic() - started - budget.overhead
        return observation._replace(seconds=max(observation.seconds, elapsed))

    def _converse(self, request: bytes, reply_bytes: int) -> Observation:
        self._requests.write(request)
        self._requests.flush()
        size = body_size(read_exactly(self._replies.fileno(), HEADER_BYTES))
        if size > reply_bytes:
            return Observation(Ending.OVERSIZED)
        return read_reply(read_exactly(self._replies.fileno(), size))
