"""Limits the files that a process can open, with Landlock."""

import os
import struct
from collections.abc import Callable

from judge.sandbox.inside.linux import kernel

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1
_WRITE_FILE, _READ_FILE, _READ_DIR = 1 << 1, 1 << 2, 1 << 3
# To read, write, remove, make, move and truncate them. Links, devices and sockets are left out.
_FILES_AND_FOLDERS = sum(1 << right for right in (1, 2, 3, 4, 5, 7, 8, 13, 14))
_RIGHTS_BY_VERSION = {1: 13, 2: 14}  # From 3 on, truncating is the 15th right.


def build_ruleset(readable: list[str], listable: list[str], writable: str = "") -> int:
    """Raises OSError where the kernel lacks Landlock."""
    version = kernel.call("syscall", _CREATE_RULESET, None, 0, _ASK_VERSION)
    handled = (1 << _RIGHTS_BY_VERSION.get(version, 15)) - 1
    ruleset = kernel.call("syscall", _CREATE_RULESET, struct.pack("Q", handled), 8, 0)
    for path in readable:
        _allow(ruleset, path, _READ_FILE | _READ_DIR if os.path.isdir(path) else _READ_FILE)
    for path in listable:
        _allow(ruleset, path, _READ_DIR)
    _allow(ruleset, os.devnull, _WRITE_FILE)
    if writable:
        _allow(ruleset, writable, _FILES_AND_FOLDERS & handled)
    return ruleset


def entrance(ruleset: int) -> Callable[[], int]:
    """Each child enters for itself. In one domain, they could open each other's /proc/PID/fd."""
    return kernel.prepared("syscall", _RESTRICT_SELF, ruleset, 0)


def _allow(ruleset: int, path: str, rights: int) -> None:
    descriptor = os.open(path, os.O_PATH)
    try:
        rule = struct.pack("=Qi", rights, descriptor)
        kernel.call("syscall", _ADD_RULE, ruleset, _PATH_BENEATH, rule, 0)
    finally:
        os.close(descriptor)
