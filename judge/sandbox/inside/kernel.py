"""Linux system calls that Python does not wrap."""

import ctypes
import os
import struct

libc = ctypes.CDLL(None, use_errno=True)
MACHINE = os.uname().machine

PR_SET_PDEATHSIG, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 1, 22, 38
_CAPABILITY_VERSION_3 = 0x20080522
_CAP_DAC_READ_SEARCH = 1 << 2


def call(function: str, *arguments: int | bytes | None) -> int:
    widened = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    result: int = getattr(libc, function)(*widened)
    if result < 0:
        code = ctypes.get_errno()
        raise OSError(code, os.strerror(code))
    return result


def prctl(option: int, first: int, second: int | bytes = 0) -> None:
    call("prctl", option, first, second, 0, 0)


def drop_capabilities() -> None:
    """Leaves root one power, reading, since its Python may sit in another user's folder."""
    header = struct.pack("Ii", _CAPABILITY_VERSION_3, 0)
    held = ctypes.create_string_buffer(24)
    libc.capget(header, held)
    kept = struct.unpack_from("I", held)[0] & _CAP_DAC_READ_SEARCH
    call("capset", header, struct.pack("6I", kept, kept, 0, 0, 0, 0))
