"""The judge's handle on a fork server."""

import _socket
import os
import struct
import sys
from contextlib import suppress
from typing import Any

from judge import cache
from judge.errors import JudgeError, SandboxUnavailableError
from judge.sandbox.inside.wire import frame, receive
from judge.sandbox.launch import bootstrap

_SIGKILL = 9


class ServerLostError(JudgeError):
    def __init__(self) -> None:
        super().__init__("the sandbox's fork server stopped")


class ForkServer:
    """Starts at once, and is waited for only when the first child is needed."""

    def __init__(
        self, environment: dict[str, str], with_numpy: bool, packages: tuple[str, ...]
    ) -> None:
        self._control, theirs = _socket.socketpair()
        self._file_guard = ""
        settings = f"{with_numpy}, {list(packages)!a}, {[os.path.abspath(cache.folder())]!a}"
        code = bootstrap(
            f"from judge.sandbox.inside.server import main; main(standard, {settings})"
        )
        self.pid = os.posix_spawn(
            sys.executable,
            [sys.executable, "-S", "-P", "-X", "utf8", "-c", code],
            environment,
            file_actions=[
                (os.POSIX_SPAWN_DUP2, theirs.fileno(), 0),
                (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
                (os.POSIX_SPAWN_DUP2, 1, 2),
            ],
            setsid=True,  # Away from the terminal and its signals.
            setsigmask=(),
        )
        theirs.close()

    @property
    def file_guard(self) -> str:
        if not self._file_guard:
            state, detail = self._answer()
            if state == "missing":
                raise JudgeError(f"the problem needs the package {detail}, which is not installed")
            if state == "unavailable":
                raise SandboxUnavailableError(detail)
            self._file_guard = detail
        return self._file_guard

    def fork(self, channel: int, output: int) -> None:
        _ = self.file_guard
        attached = (_socket.SOL_SOCKET, _socket.SCM_RIGHTS, struct.pack("2i", channel, output))
        try:
            self._control.sendmsg([frame("fork", 0)], [attached])
        except OSError:
            raise ServerLostError from None

    def end(self, pid: int) -> None:
        with suppress(OSError):
            self._control.sendall(frame("end", pid))

    def end_and_report(self, pid: int) -> int:
        """The child's exit status, or minus the signal that ended it."""
        with suppress(OSError):
            self._control.sendall(frame("report", pid))
        return int(self._answer()[0])

    def close(self) -> None:
        self._control.close()
        with suppress(ProcessLookupError, ChildProcessError):
            if not self._file_guard:  # Still starting, and with no children to collect.
                os.kill(self.pid, _SIGKILL)
            os.waitpid(self.pid, 0)

    def _answer(self) -> Any:
        try:
            return receive(self._control.fileno())
        except (EOFError, OSError):
            raise ServerLostError from None
