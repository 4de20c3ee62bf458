"""The fork server: a clean interpreter that forks one confined child on each request.

It never sees a submission, an argument or an answer, so no child inherits one.
"""

import _socket
import gc
import os
import resource
import struct
import sys
from contextlib import suppress

from judge.sandbox.inside import interpreter, ipython, libraries
from judge.sandbox.inside.executor import Executor
from judge.sandbox.inside.file_guard import FileGuard
from judge.sandbox.inside.folders import new_name
from judge.sandbox.inside.linux import kernel, seccomp, syscalls
from judge.sandbox.inside.wire import MAX_PRINTED_BYTES, ORDER, SIGKILL, receive, send

_CONTROL = 0
_CHANNEL = 3
_MAX_OPEN_FILES = 64
_TWO_DESCRIPTORS = _socket.CMSG_SPACE(8)
_WORKSPACE = "judge.sandbox.inside.workspace"


def main(standard: list[str]) -> None:
    os.setsid()  # Away from the terminal and its signals.
    cache_folder, preloads, packages, own_folder, temporary = receive(_CONTROL)
    # Whatever the judge's own parent left open.
    os.closerange(3, min(os.sysconf("SC_OPEN_MAX"), 1 << 20))
    os.chdir("/")
    no_input = os.open(os.devnull, os.O_RDONLY)
    search_path = sys.path[len(standard) :]
    allowed = libraries.AllowedPackages(packages, search_path)
    if missing := [name for name in packages if name not in allowed.specs]:
        send(_CONTROL, "missing", missing[0], "")
        return
    interpreter.prepare(preloads)
    if "matplotlib" in allowed.specs:
        interpreter.prepare_matplotlib(cache_folder)
    installed, package_paths = [], allowed.paths()
    if own_folder is not None:
        installed = libraries.install_folders(search_path)
        package_paths += [*installed, *sys.modules["judge"].__path__]
    private = [cache_folder, *search_path]
    readable = libraries.readable_paths(standard, package_paths, own_folder, private)
    sys.path[:] = standard + installed
    sys.meta_path.append(allowed)
    ipython.install()
    interpreter.preload([*preloads, *[_WORKSPACE] * (temporary is not None)])
    for name in [name for name in os.environ if not name.endswith("_NUM_THREADS")]:
        del os.environ[name]
    try:
        if kernel.MACHINE not in syscalls.MACHINES or sys.maxsize < 1 << 32:
            raise OSError(0, f"the system call filter does not know {kernel.MACHINE}")
        _set_shared_limits()
        guard = FileGuard(readable, standard, cache_folder, temporary)
        guard.reads_own_maps = bool(packages or installed)
        kernel.forgo_new_privileges()
    except OSError as error:
        send(_CONTROL, "unavailable", error.strerror, "")
        return
    if own_folder:
        with suppress(OSError):
            os.chdir(own_folder)
    server = _Server(guard, no_input, has_workspace=temporary is not None)
    gc.freeze()  # Or each child's first collection would copy every page.
    with suppress(ConnectionError):
        send(_CONTROL, "ready", guard.name, guard.parent_outside)
        server.take_orders()
    server.end_all()
    os._exit(0)


def _set_shared_limits() -> None:
    try:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_PRINTED_BYTES, MAX_PRINTED_BYTES))
        resource.setrlimit(resource.RLIMIT_NOFILE, (_MAX_OPEN_FILES, _MAX_OPEN_FILES))
    except ValueError:
        needs = f"`ulimit -f` of {MAX_PRINTED_BYTES >> 10} and `ulimit -n` of {_MAX_OPEN_FILES}"
        raise OSError(0, f"the sandbox needs at least a {needs}") from None


class _Server:
    def __init__(self, guard: FileGuard, no_input: int, *, has_workspace: bool) -> None:
        self._pid, self._no_input = os.getpid(), no_input
        self._control = _socket.socket(fileno=_CONTROL)
        self._children: dict[int, str] = {}  # The name of each one's working folder.
        self._guard, self._has_workspace = guard, has_workspace
        self._system_calls = seccomp.Filter(has_folder=has_workspace)
        self._executor = Executor(_CHANNEL)
        self._executor.warm_up()

    def take_orders(self) -> None:
        """An order that comes with two descriptors also asks for a new child."""
        while True:
            order, attached, _, _ = self._control.recvmsg(ORDER.size, _TWO_DESCRIPTORS)
            if not order:
                return
            to_end, wants_status = ORDER.unpack(order)
            if to_end:
                os.kill(to_end, SIGKILL)
            if attached:
                self._fork(*struct.unpack("2i", attached[0][2]))
            if to_end:
                _, status = os.waitpid(to_end, 0)
                self._guard.remove(self._children.pop(to_end))
                if wants_status:
                    send(_CONTROL, os.waitstatus_to_exitcode(status))

    def end_all(self) -> None:
        """In a container, nothing else may collect them."""
        for pid in self._children:
            os.kill(pid, SIGKILL)
            os.waitpid(pid, 0)
        self._guard.remove()

    def _fork(self, channel: int, output: int) -> None:
        name = new_name() if self._has_workspace else ""
        if not (pid := os.fork()):
            try:
                self._become_child(channel, output, name)
            finally:
                os._exit(1)
        self._children[pid] = name
        os.close(channel)
        os.close(output)

    def _become_child(self, channel: int, output: int, name: str) -> None:
        try:
            self._guard.enter(name)
            kernel.die_with_parent()  # After that, since a change of user would undo it.
            if os.getppid() != self._pid:
                return
            self._control.detach()
            os.dup2(self._no_input, _CONTROL)
            os.dup2(output, 1)
            os.dup2(output, 2)
            channel = os.dup2(channel, _CHANNEL)
            os.closerange(_CHANNEL + 1, _MAX_OPEN_FILES)
            if self._has_workspace:
                self._executor.streams = [
                    kernel.system_call("memfd_create", b"stream", 0) for _ in range(2)
                ]
            self._system_calls.install()
        except OSError as error:
            send(channel, 0, f"a process cannot be confined ({error.strerror})", "")
            return
        send(channel, os.getpid(), None, name)
        self._executor.serve(channel)
