"""Values to bytes and back, keeping their types. Decoding never runs the sender's code.

A value that msgpack lacks travels as a list that starts with its type's mark, or as one extension
that holds bytes. Nothing nests inside an extension, so msgpack's depth limit bounds every value.
"""

import struct
from collections.abc import Callable
from typing import Any

import msgpack

from judge.values.types import BY_MARK, VALUE_TYPES, type_of
from judge.values.value_type import MARKS, MAX_FREE_PARTS, ValueType

_NATIVE = (list, dict, str, bytes, float, bool, type(None), msgpack.ExtType)
# The usual buffer of 256 kB takes longer to allocate than a small value takes to encode.
_PACKING: Any = {"strict_types": True, "unicode_errors": "surrogatepass", "buf_size": 256}


class UnreadableError(ValueError):
    """Bytes that `encode` did not write."""


class _MarkFoundError(Exception):
    pass


def encode(value: object) -> bytes:
    """Raises ValueError for a value that contains itself or nests too deeply."""
    return msgpack.Packer(default=_simplified, **_PACKING).pack(value)


def encode_list(encoded: list[bytes]) -> bytes:
    """The list of values that are encoded already."""
    return msgpack.Packer(**_PACKING).pack_array_header(len(encoded)) + b"".join(encoded)


def _simplified(value: object) -> object:
    simpler = type_of(value).encode(value, encode)
    # msgpack asks only once, and a numpy scalar may have become a complex number or a date.
    return simpler if type(simpler) in _NATIVE else type_of(simpler).encode(simpler, encode)


def decode(data: bytes) -> Any:
    try:  # Most values hold no mark, and are read faster without looking at every list.
        return _unpack(data, _stop_at_mark, None)
    except _MarkFoundError:
        return _unpack(data, _read_extension, _ListReader().read)


def _stop_at_mark(code: int, data: bytes) -> object:
    if not data:
        raise _MarkFoundError
    return _read_extension(code, data)


def _read_extension(code: int, data: bytes) -> object:
    return BY_MARK[code].decode([data]) if data else BY_MARK[code]


class _ListReader:
    """Turns the marked lists of one value back into what they stand for."""

    def __init__(self) -> None:
        self._free_parts = 0

    def read(self, items: list[Any]) -> object:
        if not items or not isinstance(items[0], ValueType):
            return items
        value = items[0].decode(items[1:])
        self._free_parts += items[0].free_parts(value)
        if self._free_parts > MAX_FREE_PARTS:
            raise ValueError("a value that is nearly all empty rows")
        return value


def _unpack(
    data: bytes,
    ext_hook: Callable[[int, bytes], object],
    list_hook: Callable[[list[Any]], object] | None,
) -> Any:
    try:
        return msgpack.unpackb(
            data,
            ext_hook=ext_hook,
            list_hook=list_hook,
            strict_map_key=False,
            unicode_errors="surrogatepass",
        )
    except (
        ValueError,
        TypeError,
        LookupError,
        ArithmeticError,
        RecursionError,
        struct.error,
    ) as error:
        raise UnreadableError(str(error)) from None


def may_hold(data: bytes, value_type: ValueType) -> bool:
    """A quick look at encoded bytes. It may say yes wrongly, but never no."""
    return msgpack.packb(MARKS[value_type.mark]) in data


def packages_for(*encoded: bytes) -> tuple[str, ...]:
    """The packages that decoding these may import."""
    types = [one for one in VALUE_TYPES if one.package]
    return tuple(sorted({one.package for one in types for data in encoded if may_hold(data, one)}))
