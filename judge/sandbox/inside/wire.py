"""Messages between the judge and its processes: a length, then that many bytes."""

from os import read, write
from struct import Struct
from typing import Any

from judge.values.codec import decode, encode

HEADER_BYTES = 4
SIGKILL = 9  # The signal module is slow to import.
MAX_PRINTED_BYTES = 16 << 20
THREAD_STACK_BYTES = 16 << 20  # Twice the usual, so that no recursion fails only here.
# To a fork server: a child to end, or 0, and whether to say how it ended.
ORDER = Struct("ii")
# From a child: an index into ENDINGS, seconds, and the sizes of the value, the changed arguments
# and the details, which follow. It is flat, so that a forged one costs nothing to take apart.
REPLY = Struct("<BdIiI")
UNCHANGED = -1
ENDINGS = (
    "returned",
    "raised",
    "uncompilable",
    "undefined",
    "unsendable",
    "timed_out",
    "out_of_memory",
)


def frame(*fields: object) -> bytes:
    return with_length(encode(list(fields)))


def with_length(body: bytes) -> bytes:
    return len(body).to_bytes(HEADER_BYTES, "little") + body


def reply(
    ending: str,
    seconds: float = 0.0,
    value: bytes = b"",
    changed: bytes | None = None,
    details: dict[str, object] | None = None,
) -> bytes:
    rest = encode(details) if details else b""
    changed_size = UNCHANGED if changed is None else len(changed)
    head = REPLY.pack(ENDINGS.index(ending), seconds, len(value), changed_size, len(rest))
    return b"".join((head, value, changed or b"", rest))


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
