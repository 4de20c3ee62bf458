"""Values as Python text that can be pasted, and as JSON."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat, takewhile
from typing import Any

from judge.values.codec import Iterated, Opaque, is_array

_MAX_DEPTH = 100
_MAX_DECIMAL_BITS = 12_000  # Python refuses to read or write much longer decimal numbers.


def show(value: object, width: int | None = 200) -> str:
    """Python source for a value, cut with … after `width` characters."""
    return _cut(_pieces(value, 0), width)


def show_call(function: str, arguments: Sequence[object], width: int | None = 200) -> str:
    return _cut(_joined(f"{function}(", arguments, ")", 0), width)


def type_name(value: object) -> str:
    if isinstance(value, Opaque | Iterated):
        return value.type_name
    return "numpy array" if is_array(value) else type(value).__name__


def a_type(value: object) -> str:
    """`an int`, `a list`, `None`."""
    if value is None:
        return "None"
    name = type_name(value)
    return name if name == "bytes" else f"{'an' if name[:1].lower() in 'aeio' else 'a'} {name}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def json_value(value: object) -> Any:
    """The value itself where JSON holds it exactly, else `{"python": source}`."""
    return value if is_json(value) else {"python": show(value, None)}


def is_json(value: Any, depth: int = 0) -> bool:
    if depth > _MAX_DEPTH:
        return False
    if type(value) is list:
        return all(is_json(item, depth + 1) for item in value)
    if type(value) is dict:
        return list(value) != ["python"] and all(
            type(key) is str and is_json(item, depth + 1) for key, item in value.items()
        )
    if type(value) is float:
        return math.isfinite(value)
    if type(value) is int:
        return value.bit_length() <= _MAX_DECIMAL_BITS
    return value is None or type(value) in (bool, str)


def _cut(pieces: Iterable[str], width: int | None) -> str:
    if width is None:
        return "".join(pieces)
    text = ""
    for piece in pieces:
        text += piece
        if len(text) > width:
            return text[:width] + "…"
    return text


def _joined(opening: str, items: Iterable[object], closing: str, depth: int) -> Iterator[str]:
    yield opening
    for index, item in enumerate(items):
        if index:
            yield ", "
        yield from _pieces(item, depth + 1)
    yield closing


def _pieces(value: Any, depth: int) -> Iterator[str]:
    kind = type(value)
    if kind is float:
        yield repr(value) if math.isfinite(value) else f"float('{value}')"
    elif kind is int:
        yield repr(value) if value.bit_length() <= _MAX_DECIMAL_BITS else hex(value)
    elif value is None or kind in (bool, str, bytes):
        yield repr(value)
    elif depth > _MAX_DEPTH:
        yield "…"
    elif kind is list:
        yield from _joined("[", value, "]", depth)
    elif kind is tuple:
        yield from _joined("(", value, ",)" if len(value) == 1 else ")", depth)
    elif kind is complex:
        yield from _joined("complex(", (value.real, value.imag), ")", depth)
    elif kind in (set, frozenset):
        yield from _set_pieces(value, depth)
    elif kind is dict:
        yield "{"
        for index, (key, item) in enumerate(value.items()):
            yield ", " if index else ""
            yield from _pieces(key, depth + 1)
            yield ": "
            yield from _pieces(item, depth + 1)
        yield "}"
    elif is_array(value):
        yield from _array_pieces(value, depth)
    elif kind is Iterated and not value.items:
        yield f"<empty {value.type_name}>"
    elif kind is Iterated:
        yield from _joined(f"<{value.type_name} of ", value.items, ">", depth)
    else:
        yield f"<{type_name(value)} object>"


def _set_pieces(value: Any, depth: int) -> Iterator[str]:
    if not value:
        return iter([f"{type(value).__name__}()"])
    # Each member is written once. Writing it again to sort it would double the work at each level.
    numbers = sorted(item for item in value if type(item) is int)
    others = sorted("".join(_pieces(item, depth + 1)) for item in value if type(item) is not int)
    opening, closing = ("{", "}") if type(value) is set else ("frozenset({", "})")
    texts = enumerate(chain(map(show, numbers, repeat(None)), others))
    return chain([opening], (f", {text}" if at else text for at, text in texts), [closing])


def _array_pieces(array: Any, depth: int) -> Iterator[str]:
    if array.size == 0:
        yield f"np.zeros({array.shape}, dtype='{array.dtype}')"
        return
    yield "np.array("
    yield from _pieces(array.tolist(), depth + 1)
    inferred = array.dtype.kind in "bSU" or array.dtype.name in ("int64", "float64", "complex128")
    yield ")" if inferred else f", dtype='{array.dtype}')"


def abridged(value: Any, items: int) -> Any:
    """About its first `items` items: enough to show it as before, up to that many characters."""
    room = items

    def start_of(part: Any) -> Any:
        nonlocal room
        room -= 1
        if is_array(part):
            return part[: max(items * len(part) // part.size, 1)] if part.size > items else part
        if type(part) in (str, bytes):
            return part[:items]
        if type(part) in (set, frozenset):
            return type(part)(islice(part, items))
        if type(part) is dict:
            return {key: start_of(part[key]) for key in takewhile(lambda _: room > 0, part)}
        if type(part) in (list, tuple):
            return type(part)(map(start_of, takewhile(lambda _: room > 0, part)))
        return part

    return start_of(value)
