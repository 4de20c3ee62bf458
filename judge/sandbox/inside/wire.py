"""Messages between the judge and its processes: a length, then that many bytes."""

from collections.abc import Sequence
from os import read, write
from struct import Struct
from typing import Any

from judge.base.channels import pack_step
from judge.values.codec import decode, encode

HEADER_BYTES = 4
SIGKILL = 9  # The signal module is slow to import.
MAX_PRINTED_BYTES = 16 << 20
THREAD_STACK_BYTES = 16 << 20  # Twice the usual, so that no recursion fails only here.
# To a fork server: a child to end, or 0, and whether to say how it ended.
ORDER = Struct("ii")
# A reply is flat, so that a forged one costs nothing to take apart. It starts with an index into
# ENDINGS, seconds, whether arguments changed, the sizes of the packed channels and of the encoded
# error, and the number of findings. Those three follow.
REPLY = Struct("<Bd?III")
FINDING = Struct("<q")
ENDINGS = ["finished", "unsendable", "timed_out", "out_of_memory", "folder_full"]
ENDINGS += ["finished and exited"]
ENDINGS += ["raised", "uncompilable", "undefined"]  # Only while a program is loaded.


def frame(*fields: object) -> bytes:
    return with_length(encode(list(fields)))


def with_length(body: bytes) -> bytes:
    return len(body).to_bytes(HEADER_BYTES, "little") + body


def reply(
    ending: str,
    seconds: float = 0.0,
    channels: bytes = b"",
    changed: bool = False,
    error: bytes = b"",
    findings: Sequence[int] = (),
) -> bytes:
    sizes = len(channels), len(error), len(findings)
    head = REPLY.pack(ENDINGS.index(ending), seconds, changed, *sizes) + channels + error
    return head + b"".join(map(FINDING.pack, findings)) if findings else head


def value_reply(value: bytes, seconds: float = 0.0, findings: Sequence[int] = ()) -> bytes:
    """A reply that carries these bytes, as if one step had returned them."""
    return reply("finished", seconds, pack_step(value), findings=findings)


def body_size(header: bytes | bytearray) -> int:
    return int.from_bytes(header[:HEADER_BYTES], "little")


def send(descriptor: int, *fields: object) -> None:
    write_all(descriptor, frame(*fields))


def write_all(descriptor: int, data: bytes) -> None:
    unsent = memoryview(data)
    while unsent:
        unsent = unsent[write(descriptor, unsent) :]


def receive(descriptor: int) -> Any:
    """Raises EOFError when the other side has gone."""
    return decode(read_exactly(descriptor, body_size(read_exactly(descriptor, HEADER_BYTES))))


def read_exactly(descriptor: int, size: int) -> bytes:
    chunks = []
    while size:
        chunk = read(descriptor, min(size, 1 << 18))
        if not chunk:
            raise EOFError
        chunks.append(chunk)
        size -= len(chunk)
    return b"".join(chunks)
