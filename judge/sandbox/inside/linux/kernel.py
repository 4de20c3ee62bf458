"""Linux system calls that Python does not wrap."""

import ctypes
import os
import struct
from collections.abc import Callable

from judge.sandbox.inside.linux import syscalls
from judge.sandbox.inside.wire import SIGKILL

libc = ctypes.CDLL(None, use_errno=True)
MACHINE = os.uname().machine

_SET_PDEATHSIG, _SET_NO_NEW_PRIVS = 1, 38
_CAPABILITY_VERSION_3 = 0x20080522
_CAP_DAC_READ_SEARCH = 1 << 2


def prepared(function: str, *arguments: int | bytes | None) -> Callable[[], int]:
    """A call that is set up once, so that each child has only to make it."""
    widened = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    target = getattr(libc, function)

    def make() -> int:
        result: int = target(*widened)
        if result < 0:
            code = ctypes.get_errno()
            raise OSError(code, os.strerror(code))
        return result

    return make


def call(function: str, *arguments: int | bytes | None) -> int:
    return prepared(function, *arguments)()


def system_call(name: str, *arguments: int | bytes) -> int:
    return call("syscall", syscalls.UNWRAPPED[name][syscalls.MACHINES.index(MACHINE)], *arguments)


die_with_parent = prepared("prctl", _SET_PDEATHSIG, SIGKILL, 0, 0, 0)
forgo_new_privileges = prepared("prctl", _SET_NO_NEW_PRIVS, 1, 0, 0, 0)


def drop_capabilities(*, keep_reading: bool) -> None:
    """Root may need to keep one power, reading: its Python may sit in another user's folder."""
    header = struct.pack("Ii", _CAPABILITY_VERSION_3, 0)
    held = ctypes.create_string_buffer(24)
    libc.capget(header, held)
    kept = struct.unpack_from("I", held)[0] & _CAP_DAC_READ_SEARCH if keep_reading else 0
    call("capset", header, struct.pack("6I", kept, kept, 0, 0, 0, 0))
