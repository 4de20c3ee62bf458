"""Runs a command as if the kernel lacked some system calls: without.py NAME,NAME COMMAND..."""

import errno
import os
import platform
import struct
import sys

from judge.sandbox.inside.linux import kernel, seccomp

IS_X86 = platform.machine() == "x86_64"
NUMBERS = {"landlock": 444, "unshare": 272 if IS_X86 else 97, "chroot": 161 if IS_X86 else 51}

program = struct.pack("HBBI", 0x20, 0, 0, 0)
for name in sys.argv[1].split(","):
    program += struct.pack("HBBI", 0x15, 0, 1, NUMBERS[name])
    program += struct.pack("HBBI", 0x06, 0, 0, 0x50000 | errno.ENOSYS)
kernel.forgo_new_privileges()
seccomp.Filter(program + struct.pack("HBBI", 0x06, 0, 0, 0x7FFF0000)).install()
os.execv(sys.argv[2], sys.argv[2:])
