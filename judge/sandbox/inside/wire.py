"""Messages between the judge and its processes: a length, then that many bytes."""

from os import read, write
from typing import Any

from judge.values.codec import decode, encode

HEADER_BYTES = 4


def frame(*fields: object) -> bytes:
    body = encode(list(fields))
    return len(body).to_bytes(HEADER_BYTES, "little") + body


def body_size(header: bytes | bytearray) -> int:
    return int.from_bytes(header[:HEADER_BYTES], "little")


def send(descriptor: int, *fields: object) -> None:
    unsent = memoryview(frame(*fields))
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
