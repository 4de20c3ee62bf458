"""The channels of a step, and their bytes. Both the judge and the sandbox's processes use this."""

from enum import IntFlag
from struct import Struct

MAX_STEPS = 1000
_SIZES = Struct("<5I")  # One for each field of `Channels`. Their bytes follow.


class Channel(IntFlag):
    """One thing that can be seen of a step. `Channels` has a field for each."""

    EXCEPTION = 1
    ARGUMENTS = 2
    VALUE = 4  # For a program, its exit status.
    OUTPUT = 8
    FILES = 16


def pack_step(
    value: bytes = b"",
    exception: bytes = b"",
    arguments: bytes = b"",
    output: bytes = b"",
    files: bytes = b"",
) -> bytes:
    sizes = _SIZES.pack(len(value), len(exception), len(arguments), len(output), len(files))
    return b"".join((sizes, value, exception, arguments, output, files))


def unpack_steps(data: bytes) -> list[list[bytes]]:
    """From the packed steps of a script. Forged bytes give no steps, and cost nothing to read."""
    steps, at = list[list[bytes]](), 0
    while at + _SIZES.size <= len(data) and len(steps) < MAX_STEPS:
        sizes, at = _SIZES.unpack_from(data, at), at + _SIZES.size
        steps.append([data[at : (at := at + size)] for size in sizes])
    return steps if at == len(data) else []
