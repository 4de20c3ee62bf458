"""Addresses the parts of a nested value."""

from collections.abc import Iterator
from typing import Any

from judge.values.codec import is_array

Place = tuple[Any, ...]  # Indexes and keys, from the outside in.


def _children(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict):
        return iter(value.items())
    if is_array(value) and value.ndim == 1:
        value = value.tolist()
    return enumerate(value if _is_indexed(value) else ())


def parts_of(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    yield place, value
    for key, child in _children(value):
        yield from parts_of(child, (*place, key))


def part_at(value: Any, place: Place) -> Any:
    """None where an earlier step has removed the place."""
    for key in place:
        if isinstance(value, dict):
            value = value.get(key)
        elif _is_indexed(value) and isinstance(key, int) and 0 <= key < len(value):
            value = value[key].item() if is_array(value) and value.ndim == 1 else value[key]
        else:
            return None
    return value


def _is_indexed(value: Any) -> bool:
    return isinstance(value, list | tuple) or (is_array(value) and value.ndim > 0)


def replaced(value: Any, place: Place, new: Any) -> Any:
    if not place:
        return new
    copy = list(value) if isinstance(value, tuple) else value.copy()
    copy[place[0]] = replaced(value[place[0]], place[1:], new)
    return tuple(copy) if isinstance(value, tuple) else copy
