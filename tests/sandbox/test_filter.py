"""Runs the filter's steps for both machines, since only one of them can be tried for real."""

import errno
import struct

import pytest

from judge.sandbox.inside.linux import kernel, seccomp, syscalls

ALLOWED, REFUSED, KILLED = 0x7FFF0000, 0x50000 | errno.EPERM, 0x80000000
TESTS = {0x15: int.__eq__, 0x35: int.__ge__, 0x45: int.__and__}


def answer(program, number, arch):
    """None where it depends on the arguments."""
    steps, at, held = list(struct.iter_unpack("HBBI", program)), 0, 0
    while True:
        code, if_true, if_false, operand = steps[at]
        at += 1
        if code == 0x06:
            return operand
        if code != 0x20:
            at += if_true if TESTS[code](held, operand) else if_false
        elif (held := {0: number, 4: arch}.get(operand)) is None:
            return None


@pytest.mark.parametrize("machine", [0, 1], ids=syscalls.MACHINES)
def test_exactly_the_listed_calls_are_allowed(machine, monkeypatch):
    monkeypatch.setattr(kernel, "MACHINE", syscalls.MACHINES[machine])
    program, arch = seccomp._allow_list(), syscalls.AUDIT_ARCH[machine]
    expected = {numbers[machine]: ALLOWED for numbers in syscalls.HARMLESS.values()}
    expected |= {numbers[machine]: None for numbers in syscalls.CONDITIONAL.values()}
    expected[syscalls.CONDITIONAL["clone3"][machine]] = 0x50000 | errno.ENOSYS
    for number in (*range(600), 0x40000001, 0xFFFFFFFF):
        assert answer(program, number, arch) == expected.get(number, REFUSED), number
    assert answer(program, 0, 0x40000003) == KILLED
