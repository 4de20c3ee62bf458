"""Values to bytes and back, keeping their types. Decoding never runs the sender's code.

A value that msgpack lacks travels as a list that starts with its type's mark, or as one extension
that holds bytes. Nothing nests inside an extension, so msgpack's depth limit bounds every value.
"""

import struct
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

import msgpack

from judge.values.types import BY_MARK, VALUE_TYPES, type_of
from judge.values.types.objects import OPAQUE, RECORD, RECORDS, Record, record_of
from judge.values.value_type import MARKS, MAX_FREE_PARTS, ValueType

_NATIVE = (list, dict, str, bytes, float, bool, type(None), msgpack.ExtType)
# The usual buffer of 256 kB takes longer to allocate than a small value takes to encode.
_PACKING: Any = {"strict_types": True, "unicode_errors": "surrogatepass", "buf_size": 256}


class UnreadableError(ValueError):
    """Bytes that `encode` did not write."""


class _MarkFoundError(Exception):
    pass


class _RecordFoundError(Exception):
    pass


def encode(value: object) -> bytes:
    """Raises ValueError for a list that contains itself, or a value that nests too deeply."""
    try:
        return msgpack.Packer(default=_simplified, **_PACKING).pack(value)
    except _RecordFoundError:
        return _RecordWriter().encode(value)


def encode_list(encoded: list[bytes]) -> bytes:
    """The list of values that are encoded already."""
    return msgpack.Packer(**_PACKING).pack_array_header(len(encoded)) + b"".join(encoded)


def _packed(default: Callable[[object], object], value: object) -> bytes:
    return msgpack.Packer(default=default, **_PACKING).pack(value)


def _simplified(value: object, refer: Callable[[Any], object] | None = None) -> object:
    """`refer` gives what stands for a record."""
    value_type = type_of(value)
    if value_type is RECORD or (value_type is OPAQUE and record_of(value)):
        if refer is None:
            raise _RecordFoundError
        return refer(value)
    simpler = value_type.encode(value, _sort_key)
    # msgpack asks only once, and a numpy scalar may have become a complex number or a date.
    is_done = type(simpler) in _NATIVE or (type(simpler) is int and value_type.kinds)
    return simpler if is_done else _simplified(simpler, refer)


def _sort_key(value: object) -> bytes:
    """For a set's members. A record counts by its own numbers and texts, since it may be cyclic."""

    def own_fields(record: object) -> object:
        name, _, fields = record_of(record) or ("", False, {})
        return [name, *(one for one in fields.values() if type(one) in (int, float, str))]

    return _packed(partial(_simplified, refer=own_fields), value)


class _RecordWriter:
    """Writes each record once, after the value, and a number wherever it is used."""

    def __init__(self) -> None:
        self._records: list[object] = []
        self._numbers: dict[int, int] = {}

    def encode(self, value: object) -> bytes:
        default = partial(_simplified, refer=self._refer)
        parts = [msgpack.packb(MARKS[RECORDS.mark]), _packed(default, value)]
        for number, record in enumerate(self._records):  # The list grows on the way.
            parts.append(_packed(default, RECORD.marked(number, *record_of(record) or ())))
        return encode_list(parts)

    def _refer(self, record: object) -> object:
        if (number := self._numbers.setdefault(id(record), len(self._records))) == len(
            self._records
        ):
            self._records.append(record)
        return RECORD.marked(number)


def decode(data: bytes, *, revive: bool = False) -> Any:
    """`revive` is for the sandbox, where code needs real objects in place of stand-ins."""
    try:  # Most values hold no mark, and are read faster without looking at every list.
        return _unpack(data, _stop_at_mark, None)
    except _MarkFoundError:
        return _unpack(data, _read_extension, _ListReader(revive).read)


def _stop_at_mark(code: int, data: bytes) -> object:
    if not data:
        raise _MarkFoundError
    return _read_extension(code, data)


def _read_extension(code: int, data: bytes) -> object:
    return BY_MARK[code].decode([data]) if data else BY_MARK[code]


class _ListReader:
    """Turns the marked lists of one value back into what they stand for."""

    def __init__(self, revive: bool) -> None:
        self._revive, self._free_parts = revive, 0
        self._records: defaultdict[int, Record] = defaultdict(Record)

    def read(self, items: list[Any]) -> object:
        if not items or not isinstance(items[0], ValueType):
            return items
        if items[0] is RECORD:
            if items[2:]:
                Record.fill(self._records[items[1]], *items[2:])
            return self._records[items[1]]
        value = items[0].decode(items[1:])
        self._free_parts += items[0].free_parts(value)
        if self._free_parts > MAX_FREE_PARTS:
            raise ValueError("a value that is nearly all empty rows")
        return items[0].revive(value) if self._revive else value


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
