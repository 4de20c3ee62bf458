"""numpy's arrays and scalars."""

import sys
from collections.abc import Iterable, Sequence
from importlib import import_module
from itertools import chain
from typing import TYPE_CHECKING, Any

from judge.values.kinds import Kind, item_kind
from judge.values.types.iterated import Iterated
from judge.values.types.objects import OPAQUE
from judge.values.types.scalars import NUMBERS
from judge.values.value_type import MAX_FREE_PARTS, Difference, Encode, Show, ValueType, listed_size

if TYPE_CHECKING:
    from judge.values.compare import Comparison

_PLAIN_DTYPES = "biufcSU"
_DTYPE_NAMES = ("bool", "str", "int", "uint", "float", "complex", "U", "S")
_DTYPES = {"int": int, "float": float, "bool": bool}
_MAX_ITEM_BYTES = 36
_ROWS_PER_BYTE = 4
_MAX_ZEROS = 1000  # A student can type a call on the web, so a short text must stay a small value.


def _numpy() -> Any:
    return import_module("numpy")


def _array(content: Any, dtype: str | None = None) -> Any:
    if dtype and (dtype.strip("<|_0123456789") not in _DTYPE_NAMES or _is_wide(dtype)):
        raise ValueError("an array must hold numbers, bools or text")
    array = _numpy().array(content, dtype=dtype)
    if array.dtype.hasobject:
        raise ValueError("an array must hold numbers, bools or text")
    return array


def _is_wide(dtype: str) -> bool:
    """`U999999999` would make one short item take gigabytes."""
    return bool(_numpy().dtype(dtype).itemsize > _MAX_ITEM_BYTES)


def _zeros(shape: Any, dtype: str | None = None) -> Any:
    numpy = _numpy()
    if numpy.prod(numpy.maximum(shape, 1), dtype=float) > _MAX_ZEROS:
        raise ValueError(f"np.zeros may have at most {_MAX_ZEROS:,} items")
    return numpy.zeros(shape, _array([], dtype).dtype)


def _holds_real_text(array: Any) -> bool:
    """A view can give an array of text numbers that are no characters."""
    if array.dtype.kind != "U" or not array.nbytes:
        return True
    codes = _numpy().frombuffer(array.tobytes(), array.dtype.str[0] + "u4")
    return bool(codes.max() <= sys.maxunicode)


class _Scalar(ValueType):
    classes = ("numpy.generic",)

    def encode(self, value: Any, encode_part: Encode) -> object:
        return {"f": float, "c": complex}.get(value.dtype.kind, type(value).item)(value)


class _Array(ValueType):
    classes, package, mark, kinds = ("numpy.ndarray",), "numpy", 3, ("ndarray",)
    item_kinds, is_sequence, is_grid = 1, True, True
    constructors = {"array": _array, "np.array": _array, "np.zeros": _zeros}

    def encode(self, value: Any, encode_part: Encode) -> object:
        if value.dtype.kind == "O" and value.ndim and value.size:  # As pandas gives for text.
            return Iterated("numpy array of objects", value.tolist())
        if value.dtype.kind not in _PLAIN_DTYPES:
            return OPAQUE.marked(f"numpy array of {value.dtype}")
        if value.dtype.char in "gG":  # Their items are not plain floats.
            value = value.astype(float if value.dtype.char == "g" else complex)
        if not _holds_real_text(value):
            return OPAQUE.marked("numpy array of damaged text")
        if self.free_parts(value) > MAX_FREE_PARTS:
            return OPAQUE.marked(f"numpy array of shape {value.shape}")
        return self.marked(value.dtype.str, list(value.shape), value.tobytes())

    def decode(self, fields: list[Any]) -> object:
        dtype, shape, data = fields
        if not (isinstance(dtype, str) and dtype[2:].isdecimal() and dtype[1] in _PLAIN_DTYPES):
            raise ValueError("not a plain array")
        array = _numpy().frombuffer(data, dtype).reshape(shape)
        if array.dtype.char in "gG" or not _holds_real_text(array):
            raise ValueError("not a plain array")
        return array.copy()

    def free_parts(self, value: Any) -> int:
        """An empty array can claim any shape, and listing its rows would fill the memory."""
        return max(listed_size(value.shape) - _ROWS_PER_BYTE * (int(value.nbytes) + 1), 0)

    def parts(self, value: Any) -> Sequence[Any] | None:
        return list(value) if value.ndim > 1 else self.as_list(value)

    def rebuild(self, like: Any, parts: list[Any], labels: Sequence[Any]) -> Any:
        return _numpy().array(parts, like.dtype) if parts else like[:0]

    def build(self, items: list[Any], kind: Kind, shape: Sequence[int] | None = None) -> Any:
        array, dtype = _numpy().array(items), _DTYPES.get(item_kind(kind, 0).name)
        is_exact = not array.size or (dtype is float and array.dtype.kind in "iuO")
        array = _array(array.astype(dtype) if dtype and is_exact else array)
        return array if shape is None else array.reshape(shape)

    def as_list(self, value: Any) -> Sequence[Any] | None:
        return list(value.tolist()) if value.ndim else None

    def samples(self, value: Any) -> list[Any]:
        has_order = value.size and value.dtype.kind in "iuf"
        return [value.min().item(), value.max().item()] if has_order else value.ravel()[:1].tolist()

    def compare(self, expected: Any, got: Any, kind: Kind, by: "Comparison") -> Difference | None:
        if expected.shape != got.shape:
            return Difference(f"has shape {got.shape}, not {expected.shape}")
        inner, numpy, options = item_kind(kind, 0), _numpy(), by.options
        if inner.name == "int" and got.dtype.kind not in "iu" and got.size:
            return Difference(f"holds {got.dtype}, not integers", "", "Use .astype(int).", True)
        if expected.dtype == got.dtype and expected.dtype.kind in "iufb":
            with numpy.errstate(all="ignore"):
                same = expected == got
                if expected.dtype == "float64":
                    slack = numpy.maximum(options.absolute, options.relative * abs(expected))
                    same = same | (numpy.isfinite(expected) & (abs(expected - got) <= slack))
            if same.all():
                return None
        for _ in range(expected.ndim):
            inner = Kind("list", (inner,))
        return by.values(expected.tolist(), got.tolist(), inner)

    def conversion(self, expected: Any, got: Any) -> str:
        if type(expected) in NUMBERS:
            return f"{type(expected).__name__}(...)"
        if type(expected) is list:
            return ".tolist()"
        return "np.array(...)" if type(got) in (list, tuple) else ""

    def name(self, value: Any) -> str:
        return "numpy array"

    def show(self, value: Any, show_part: Show) -> Iterable[str]:
        if value.size == 0:
            return [f"np.zeros({value.shape}, dtype='{value.dtype}')"]
        is_usual = value.dtype.kind in "bSU" or value.dtype in ("int64", "float64", "complex128")
        closing = ")" if is_usual else f", dtype='{value.dtype}')"
        return chain(["np.array("], show_part(value.tolist()), [closing])


TYPES = _Scalar(), _Array()
