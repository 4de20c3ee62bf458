"""The judge's handle on a fork server."""

import _socket
import fcntl
import os
import struct
from contextlib import suppress
from typing import Any, NamedTuple

from judge.base import cache
from judge.base.errors import JudgeError, SandboxUnavailableError
from judge.model import Environment
from judge.sandbox.child import ServerLostError
from judge.sandbox.inside.folders import remove_folder
from judge.sandbox.inside.wire import ORDER, SIGKILL, receive, send

_CLOSE_ON_EXEC = 1


class Streams(NamedTuple):
    """The judge's ends of a child's two streams."""

    channel: _socket.socket
    output: int

    def close(self) -> None:
        self.channel.close()
        os.close(self.output)


class ForkServer:
    """Starts at once, and is waited for only when the first child is needed."""

    def __init__(self, started: tuple[int, _socket.socket], environment: Environment) -> None:
        self.pid, self._control = started
        self._file_guard = self.folders = ""  # The parent of its children's working folders.
        self._spare: Streams | None = None
        self._has_workspace = environment.has_workspace
        with suppress(OSError):  # If it has gone, waiting for its answer will say so.
            *settings, has_workspace = environment
            temporary = _temporary_folder() if has_workspace else None
            send(self._control.fileno(), os.path.abspath(cache.folder()), *settings, temporary)

    @property
    def file_guard(self) -> str:
        if not self._file_guard:
            state, detail, self.folders = self._answer()
            if state == "missing":
                raise JudgeError(f"the problem needs the package {detail}, which is not installed")
            if state == "unavailable":
                raise SandboxUnavailableError(detail)
            self._file_guard = detail
        return self._file_guard

    def fork(self) -> Streams:
        _ = self.file_guard
        spare, self._spare = self._spare, None
        return spare or self._fork_and_end(0)

    def end(self, pid: int) -> None:
        """Has the next child made at the same time, so that nobody waits for it."""
        with suppress(OSError, ServerLostError):
            if self._spare:
                self._control.sendall(ORDER.pack(pid, False))
            else:
                self._spare = self._fork_and_end(pid)

    def end_and_report(self, pid: int) -> int:
        """The child's exit status, or minus the signal that ended it."""
        with suppress(OSError):
            self._control.sendall(ORDER.pack(pid, True))
        return int(self._answer()[0])

    def close(self) -> None:
        self._control.close()
        if self._spare:
            self._spare.close()
        with suppress(ProcessLookupError, ChildProcessError):
            # One that is still starting has no children to collect, but may have made its folder.
            if not self._file_guard and not self._has_workspace:
                os.kill(self.pid, SIGKILL)
            os.waitpid(self.pid, 0)
        if self.folders:  # It has removed this itself, unless it was killed.
            remove_folder(self.folders)

    def _fork_and_end(self, pid: int) -> Streams:
        channel, theirs = _socket.socketpair()
        streams = Streams(channel, _file_in_memory())
        try:
            fcntl.fcntl(streams.output, fcntl.F_SETFL, os.O_APPEND)
            descriptors = struct.pack("2i", theirs.fileno(), streams.output)
            attached = (_socket.SOL_SOCKET, _socket.SCM_RIGHTS, descriptors)
            self._control.sendmsg([ORDER.pack(pid, False)], [attached])
        except OSError:
            streams.close()
            raise ServerLostError from None
        finally:
            theirs.close()
        return streams

    def _answer(self) -> Any:
        try:
            return receive(self._control.fileno())
        except (EOFError, OSError):
            raise ServerLostError from None


def _temporary_folder() -> str:
    return os.path.realpath(os.environ.get("TMPDIR") or "/tmp")


def _file_in_memory() -> int:
    if hasattr(os, "memfd_create"):
        return os.memfd_create("output")
    from judge.sandbox.inside.linux import kernel  # Builds for old C libraries lack the wrapper.

    return kernel.system_call("memfd_create", b"output", _CLOSE_ON_EXEC)
