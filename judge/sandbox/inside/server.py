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

from judge.sandbox.inside import interpreter, kernel, landlock, libraries, mounts, seccomp, syscalls
from judge.sandbox.inside.wire import HEADER_BYTES, body_size, read_exactly, send
from judge.sandbox.inside.worker import Worker
from judge.values.codec import decode

_CONTROL = 0
_CHANNEL = 3
_SIGKILL = 9
_ANY_DESCRIPTOR = min(os.sysconf("SC_OPEN_MAX"), 1 << 20)


def main(standard: list[str], with_numpy: bool, packages: list[str], private: list[str]) -> None:
    os.closerange(3, _ANY_DESCRIPTOR)  # Whatever the judge's own parent left open.
    os.chdir("/")
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    allowed = libraries.AllowedPackages(packages, sys.path[len(standard) :])
    if missing := [name for name in packages if name not in allowed.specs]:
        send(_CONTROL, "missing", missing[0])
        return
    interpreter.prepare(with_numpy=with_numpy)
    readable = libraries.readable_paths(standard, allowed, private + sys.path[len(standard) :])
    sys.path[:] = standard
    sys.meta_path.append(allowed)
    os.environ.clear()
    os.environ.update(interpreter.SINGLE_THREADED)
    try:
        if kernel.MACHINE not in syscalls.MACHINES or sys.maxsize < 1 << 32:
            raise OSError(0, f"the system call filter does not know {kernel.MACHINE}")
        ruleset = _confine_files(readable, [path for path in standard if os.path.isdir(path)])
        kernel.drop_capabilities()
        kernel.prctl(kernel.PR_SET_NO_NEW_PRIVS, 1)
    except OSError as error:
        send(_CONTROL, "unavailable", error.strerror)
        return
    system_calls, worker = seccomp.Filter(), Worker(_CHANNEL)
    worker.rehearse()
    gc.freeze()  # Or each child's first collection would copy every page.
    send(_CONTROL, "ready", "mount-namespace" if ruleset is None else "landlock")
    with suppress(EOFError, ConnectionError):
        _take_orders(ruleset, system_calls, worker)
    os._exit(0)


def _confine_files(readable: list[str], listable: list[str]) -> int | None:
    """A Landlock ruleset for children to enter, or None once the server is in a private root."""
    try:
        return landlock.build_ruleset(readable, listable)
    except OSError as no_landlock:
        try:
            mounts.enter_private_root(readable)
        except OSError as no_mounts:
            reasons = f"no Landlock ({no_landlock.strerror}) and no mount namespace"
            raise OSError(0, f"{reasons} ({no_mounts.strerror})") from None
    return None


def _take_orders(ruleset: int | None, system_calls: seccomp.Filter, worker: Worker) -> None:
    control = _socket.socket(fileno=_CONTROL)
    server = os.getpid()
    while True:
        header, attached, _, _ = control.recvmsg(HEADER_BYTES, _socket.CMSG_SPACE(8))
        if not header:
            return
        order, pid = decode(read_exactly(_CONTROL, body_size(header)))
        if order == "fork":
            channel, output = struct.unpack("2i", attached[0][2])
            if os.fork() == 0:
                try:
                    control.detach()
                    _become_child(server, channel, output, ruleset, system_calls, worker)
                finally:
                    os._exit(1)
            os.close(channel)
            os.close(output)
        else:
            os.kill(pid, _SIGKILL)
            _, status = os.waitpid(pid, 0)
            if order == "report":
                send(_CONTROL, os.waitstatus_to_exitcode(status))


def _become_child(
    server: int,
    channel: int,
    output: int,
    ruleset: int | None,
    system_calls: seccomp.Filter,
    worker: Worker,
) -> None:
    try:
        kernel.prctl(kernel.PR_SET_PDEATHSIG, _SIGKILL)
        if os.getppid() != server:
            return
        if ruleset is not None:
            landlock.enter(ruleset)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(output, 1)
        os.dup2(output, 2)
        channel = os.dup2(channel, _CHANNEL)
        os.closerange(_CHANNEL + 1, _ANY_DESCRIPTOR)
        system_calls.install()
    except OSError as error:
        send(channel, os.getpid(), f"a process cannot be confined ({error.strerror})")
        return
    send(channel, os.getpid(), None)
    worker.serve(channel)
