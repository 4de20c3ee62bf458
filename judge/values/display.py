"""Values as Python text that can be pasted, and as JSON."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, takewhile
from typing import Any

from judge.values.types import type_of
from judge.values.types.scalars import MAX_DECIMAL_BITS
from judge.values.value_type import joined, listed_size

_MAX_DEPTH = 100


def show(value: object, width: int | None = 200) -> str:
    """Python source for a value, cut with … after `width` characters."""
    return _cut(_pieces(0, set(), value), width)


def show_call(
    function: str,
    arguments: Sequence[object],
    width: int | None = 200,
    keywords: Sequence[str] = (),
) -> str:
    """The last of the arguments are passed by the `keywords`."""
    labels = [""] * (len(arguments) - len(keywords)) + [f"{name}=" for name in keywords]

    def argument(position: Any) -> Iterable[str]:
        return chain([labels[position]], _pieces(1, set(), arguments[position]))

    return _cut(joined(f"{function}(", range(len(arguments)), ")", argument), width)


def a_type(value: object) -> str:
    """`an int`, `a list`, `None`."""
    if value is None:
        return "None"
    name = type_of(value).name(value)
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
        return value.bit_length() <= MAX_DECIMAL_BITS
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


def _pieces(depth: int, shown: set[int], value: Any) -> Iterable[str]:
    value_type = type_of(value)
    if value_type.is_shared:
        if id(value) in shown:
            return [f"<an earlier {value_type.name(value)}>"]
        shown.add(id(value))
    return (
        value_type.show(value, partial(_pieces, depth + 1, shown)) if depth <= _MAX_DEPTH else ["…"]
    )


def abridged(value: Any, items: int) -> Any:
    """About its first `items` items: enough to show it as before, up to that many characters."""
    room = items

    def start_of(part: Any) -> Any:
        nonlocal room
        room -= 1
        value_type = type_of(part)
        if not (parts := value_type.parts(part)):
            return part[:items] if type(part) in (str, bytes) else part
        if value_type.is_grid:  # Its rows must stay whole.
            kept = list(parts[: max(items * len(parts) // listed_size(part.shape), 1)])
        else:
            kept = list(map(start_of, takewhile(lambda _: room > 0, parts)))
        return value_type.rebuild(part, kept, value_type.labels(part)[: len(kept)])

    return start_of(value)
