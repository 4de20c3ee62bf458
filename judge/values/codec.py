"""Values to bytes and back, keeping their types. Decoding never runs the sender's code."""

import struct
import sys
from collections import deque
from collections.abc import Callable, ItemsView, KeysView, Sequence, ValuesView
from itertools import accumulate
from operator import mul
from typing import Any

import msgpack

# A container that msgpack lacks travels as a list led by a mark. Nothing nests inside an
# extension, so msgpack's own depth limit bounds every value.
_TUPLE, _SET, _FROZENSET, _ARRAY, _ITERATED, _OPAQUE, _BIG_INT, _COMPLEX = range(8)
_MARKS = [msgpack.ExtType(code, b"") for code in range(_BIG_INT)]
_CONTAINERS = {_TUPLE: tuple, _SET: set, _FROZENSET: frozenset}
_ARRAY_KINDS = "biufcSU"
_ROWS_PER_BYTE, _SPARE_ROWS = 4, 1 << 16
# The type names of a Iterated that was read from an iterator, to its end or not.
ITERATOR, CUT_ITERATOR = "generator", "unfinished generator"


class UnreadableError(ValueError):
    """Bytes that `encode` did not write."""


class Opaque:
    """Stands for an object that is not plain data."""

    def __init__(self, type_name: str) -> None:
        self.type_name = type_name


class Iterated:
    """The items of a range, a deque, a dict view or an iterator."""

    def __init__(self, type_name: str, items: list[Any]) -> None:
        self.type_name = type_name
        self.items = items


class _MarkFoundError(Exception):
    pass


class _Mark:
    def __init__(self, code: int) -> None:
        self.code = code


def is_array(value: object) -> bool:
    numpy = sys.modules.get("numpy")
    return numpy is not None and isinstance(value, numpy.ndarray)


def encode(value: object) -> bytes:
    """Raises ValueError for a value that contains itself or nests too deeply."""
    return msgpack.packb(value, strict_types=True, default=_lower, unicode_errors="surrogatepass")


def decode(data: bytes) -> Any:
    try:  # Most values hold no mark, and are read faster without looking at every list.
        return _unpack(data, _stop_at_mark, None)
    except _MarkFoundError:
        return _unpack(data, _raise_extension, _ListRaiser().raise_list)


def _stop_at_mark(code: int, data: bytes) -> object:
    if code < _BIG_INT:
        raise _MarkFoundError
    return _raise_extension(code, data)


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
    except (ValueError, TypeError, OverflowError, RecursionError, struct.error) as error:
        raise UnreadableError(str(error)) from None


_PLAIN_COPIES: dict[type, Callable[[Any], object]] = {
    list: list,
    dict: lambda value: dict(value.items()),
    str: lambda value: str.__getitem__(value, slice(None)),
    float: float.__float__,
    bytes: lambda value: bytes(memoryview(value)),
}


def _lower(value: Any) -> object:
    if isinstance(value, tuple):
        return [_MARKS[_TUPLE], *value]
    numpy = sys.modules.get("numpy")
    if numpy is not None and isinstance(value, numpy.generic):
        value = float(value) if isinstance(value, numpy.floating) else value.item()
        if value is None or type(value) in (bool, int, float, str, bytes):
            return value
    if isinstance(value, int):
        return _lower_int(int.__int__(value))
    if isinstance(value, set | frozenset):
        return _lower_member(value)
    if isinstance(value, complex):
        return msgpack.ExtType(_COMPLEX, struct.pack("<dd", value.real, value.imag))
    if is_array(value):
        return _lower_array(value)
    for plain, copy in _PLAIN_COPIES.items():
        if isinstance(value, plain):
            return copy(value)
    if isinstance(value, Iterated):
        return [_MARKS[_ITERATED], value.type_name, *value.items]
    if isinstance(value, range | deque | KeysView | ValuesView | ItemsView):
        return [_MARKS[_ITERATED], type(value).__name__, *value]
    return [_MARKS[_OPAQUE], value.type_name if isinstance(value, Opaque) else type(value).__name__]


def _lower_member(value: Any) -> object:
    """Sorts sets, so that equal ones have equal bytes whatever the hash seed.

    It works from the inside out. Otherwise each level would sort all the levels below it twice.
    """
    if isinstance(value, tuple):
        return [_MARKS[_TUPLE], *map(_lower_member, value)]
    if isinstance(value, set | frozenset):
        mark = _MARKS[_SET if isinstance(value, set) else _FROZENSET]
        return [mark, *sorted(map(_lower_member, value), key=encode)]
    return value


def _lower_int(value: int) -> object:
    if -(1 << 63) <= value < 1 << 64:
        return value
    size = value.bit_length() // 8 + 1
    return msgpack.ExtType(_BIG_INT, value.to_bytes(size, "little", signed=True))


def _lower_array(array: Any) -> object:
    if array.dtype.kind not in _ARRAY_KINDS:
        return [_MARKS[_OPAQUE], f"numpy array of {array.dtype}"]
    if array.dtype.char in "gG":  # Their items are not plain floats.
        array = array.astype(float if array.dtype.char == "g" else complex)
    if not _holds_real_text(array):
        return [_MARKS[_OPAQUE], "numpy array of damaged text"]
    if _hollow_rows(array) > _SPARE_ROWS:
        return [_MARKS[_OPAQUE], f"numpy array of shape {array.shape}"]
    return [_MARKS[_ARRAY], array.dtype.str, list(array.shape), array.tobytes()]


def _raise_extension(code: int, data: bytes) -> object:
    if code == _BIG_INT:
        return int.from_bytes(data, "little", signed=True)
    if code == _COMPLEX:
        return complex(*struct.unpack("<dd", data))
    if not 0 <= code < len(_MARKS):
        raise ValueError("an unknown mark")
    return _Mark(code)


class _ListRaiser:
    """FairQueue the marked lists of one value back into what they stand for."""

    def __init__(self) -> None:
        self.opaques: list[Opaque] = []
        self._spare_rows = _SPARE_ROWS

    def raise_list(self, items: list[Any]) -> object:
        if not items or type(items[0]) is not _Mark:
            return items
        code, rest = items[0].code, items[1:]
        if code in _CONTAINERS:
            return _CONTAINERS[code](rest)
        if code == _ARRAY:
            return self._raise_array(*rest)
        if not rest or not isinstance(rest[0], str):
            raise ValueError("a mark without a type name")
        if code == _ITERATED:
            return Iterated(rest[0][:80], rest[1:])
        self.opaques.append(Opaque(rest[0][:80]))
        return self.opaques[-1]

    def _raise_array(self, dtype: object, shape: list[int], data: bytes) -> object:
        import numpy

        if not (isinstance(dtype, str) and dtype[2:].isdecimal() and dtype[1] in _ARRAY_KINDS):
            raise ValueError("not a plain array")
        array = numpy.frombuffer(data, dtype).reshape(shape)
        self._spare_rows -= _hollow_rows(array)
        if self._spare_rows < 0:
            raise ValueError("an array that is nearly all rows")
        if array.dtype.char in "gG" or not _holds_real_text(array):
            raise ValueError("not a plain array")
        return array.copy()


def _holds_real_text(array: Any) -> bool:
    """A view can give an array of text numbers that are no characters."""
    if array.dtype.kind != "U" or not array.nbytes:
        return True
    codes = sys.modules["numpy"].frombuffer(array.tobytes(), array.dtype.str[0] + "u4")
    return bool(codes.max() <= sys.maxunicode)


def _hollow_rows(array: Any) -> int:
    """An empty array can claim any shape, and listing its rows would fill the memory."""
    return max(listed_size(array.shape) - _ROWS_PER_BYTE * (int(array.nbytes) + 1), 0)


def listed_size(shape: Sequence[int]) -> int:
    """The rows and numbers that an array of this shape has, as nested lists."""
    return sum(accumulate(shape, mul))


def holds_array(data: bytes) -> bool:
    """A quick look at encoded bytes. It may say yes wrongly, but never no."""
    return msgpack.packb(_MARKS[_ARRAY]) in data


def first_opaque(data: bytes) -> Opaque | None:
    """The first thing in encoded bytes that is not plain data."""
    raiser = _ListRaiser()
    if msgpack.packb(_MARKS[_OPAQUE]) in data:
        _unpack(data, _raise_extension, raiser.raise_list)
    return next(iter(raiser.opaques), None)
