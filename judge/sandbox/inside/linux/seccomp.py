"""The allow-list of system calls. Anything else fails with EPERM, which Python can report."""

import ctypes
import errno
import os
import struct

from judge.sandbox.inside.linux import kernel, syscalls

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _IF_ANY_BIT, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x45, 0x06
_NUMBER_AT, _ARCH_AT, _ARGUMENTS_AT = 0, 4, 16
_SET_SECCOMP, _MODE_FILTER = 22, 2
_LEAF_RULES = 13
_CLONE_THREAD = 0x10000
_SHARED, _SHARED_ANONYMOUS = 0x01, 0x21
_LOCKING_FCNTL = (5, 6, 7)
_AF_UNIX, _SOCK_STREAM = 1, 1
# Duplicating, and descriptor and status flags. Locks, leases and F_SETOWN reach other processes.
_SAFE_FCNTL = (0, 1, 2, 3, 4, 1030)
# TCGETS, FIONBIO, FIONCLEX and FIOCLEX.
_SAFE_IOCTL = (0x5401, 0x5421, 0x5450, 0x5451)
_OWN_PID = 0x7FFFFFFE  # Stands in until the child knows its id.


def _step(code: int, operand: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, skip_if_true, skip_if_false, operand)


def _fail(code: int) -> bytes:
    return _step(_RETURN, 0x50000 | code)


_ALLOW, _REFUSE, _KILL = _step(_RETURN, 0x7FFF0000), _fail(errno.EPERM), _step(_RETURN, 0x80000000)


def _argument(index: int, *, high_half: bool = False) -> bytes:
    return _step(_LOAD, _ARGUMENTS_AT + 8 * index + 4 * high_half)


def _when(value: int, steps: bytes) -> bytes:
    return _step(_IF_EQUAL, value, 0, len(steps) // 8) + steps


def _allow_only(*values: int) -> bytes:
    return b"".join(_when(value, _ALLOW) for value in values) + _REFUSE


def _open_rule(flags: int) -> bytes:
    # Before ABI 3, Landlock lets a file be truncated through an open that does not ask to write.
    masked = _argument(flags) + _step(_AND, os.O_TRUNC | os.O_ACCMODE)
    return masked + _when(os.O_TRUNC, _REFUSE) + _when(os.O_TRUNC | os.O_ACCMODE, _REFUSE) + _ALLOW


def _conditions() -> dict[str, bytes]:
    return {
        "open": _open_rule(1),
        "openat": _open_rule(2),
        # Shared pages outlive their mapping, so the address-space limit would not count them.
        "mmap": _argument(3)
        + _step(_AND, _SHARED_ANONYMOUS)
        + _when(_SHARED_ANONYMOUS, _fail(errno.ENOMEM))
        + _ALLOW,
        "clone": _argument(0) + _step(_IF_ANY_BIT, _CLONE_THREAD, 0, 1) + _ALLOW + _REFUSE,
        # A filter cannot see clone3's flags. On ENOSYS, libc falls back to clone.
        "clone3": _fail(errno.ENOSYS),
        "kill": _argument(0) + _allow_only(_OWN_PID),
        "tgkill": _argument(0) + _allow_only(_OWN_PID),
        # Reading a limit passes a null pointer for the new one.
        "prlimit64": _argument(2)
        + _when(0, _argument(2, high_half=True) + _allow_only(0))
        + _REFUSE,
        "fcntl": _argument(1) + _allow_only(*_SAFE_FCNTL),
        "ioctl": _argument(1) + _allow_only(*_SAFE_IOCTL),
        # asyncio needs a pair. A stream pair, unlike a datagram one, can reach no other address.
        "socketpair": _argument(0)
        + _when(_AF_UNIX, _argument(1) + _step(_AND, 0xF) + _allow_only(_SOCK_STREAM))
        + _REFUSE,
    }


def _allow_list(*, has_folder: bool = False) -> bytes:
    machine = syscalls.MACHINES.index(kernel.MACHINE)
    conditions = _conditions()
    program = _step(_LOAD, _ARCH_AT) + _step(_IF_EQUAL, syscalls.AUDIT_ARCH[machine], 1) + _KILL
    rules = {numbers[machine]: b"" for numbers in syscalls.HARMLESS.values()}
    rules |= {numbers[machine]: conditions[name] for name, numbers in syscalls.CONDITIONAL.items()}
    if has_folder:
        rules |= {numbers[machine]: b"" for numbers in syscalls.IN_A_FOLDER.values()}
        rules |= {numbers[machine]: _fail(0) for numbers in syscalls.IGNORED_IN_A_FOLDER.values()}
        fcntl, mmap = (syscalls.CONDITIONAL[name][machine] for name in ("fcntl", "mmap"))
        locks = b"".join(_when(command, _fail(0)) for command in _LOCKING_FCNTL)
        rules[fcntl] = _argument(1) + locks + conditions["fcntl"]
        # Pages that are written through a shared mapping would pass the limits on the folder.
        rules[mmap] = _argument(3) + _step(_IF_ANY_BIT, _SHARED, 0, 1) + _REFUSE + _ALLOW
    known = sorted((number, steps) for number, steps in rules.items() if number is not None)
    return program + _step(_LOAD, _NUMBER_AT) + _search(known)


def _search(rules: list[tuple[int, bytes]]) -> bytes:
    """A binary search: for each child, the kernel runs the filter on every number that there is."""
    if len(rules) > _LEAF_RULES:
        middle = len(rules) // 2
        below, rest = _search(rules[:middle]), _search(rules[middle:])
        return _step(_IF_AT_LEAST, rules[middle][0], len(below) // 8) + below + rest
    program = b"".join(_when(number, steps) for number, steps in rules if steps)
    harmless = [number for number, steps in rules if not steps]
    for index, number in enumerate(harmless):
        program += _step(_IF_EQUAL, number, len(harmless) - index)
    return program + _REFUSE + _ALLOW


class Filter:
    """Built once, so that each child has only to write its own id into it."""

    def __init__(self, program: bytes | None = None, *, has_folder: bool = False) -> None:
        program = program or _allow_list(has_folder=has_folder)
        self._steps = ctypes.create_string_buffer(program)
        description = struct.pack("HP", len(program) // 8, ctypes.addressof(self._steps))
        self._install = kernel.prepared("prctl", _SET_SECCOMP, _MODE_FILTER, description, 0, 0)
        marker = struct.pack("I", _OWN_PID)
        self._own_pid_at = [
            at for at in range(4, len(program), 8) if program[at : at + 4] == marker
        ]

    def install(self) -> None:
        for offset in self._own_pid_at:
            struct.pack_into("I", self._steps, offset, os.getpid())
        self._install()
