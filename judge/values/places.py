"""Finds and changes the parts of a nested value, whatever its type."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from judge.values.codec import encode
from judge.values.types import type_of

Place = tuple[int, ...]  # Positions, from the outside in.


def children(value: Any) -> Sequence[Any]:
    """In the same order on every run."""
    parts = type_of(value).parts(value) or ()
    return sorted(parts, key=encode) if isinstance(value, set | frozenset) else parts


def has_length(value: Any) -> bool:
    return isinstance(value, str | bytes) or type_of(value).parts(value) is not None


def parts_of(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    yield place, value
    for at, child in enumerate(children(value)):
        yield from parts_of(child, (*place, at))


def part_at(value: Any, place: Place) -> Any:
    """None where an earlier change has removed the place."""
    for at in place:
        value = next(iter(children(value)[at : at + 1]), None)
    return value


def replaced(value: Any, place: Place, new: Any) -> Any:
    """Raises ValueError, TypeError or OverflowError if the container cannot hold `new`."""
    if not place:
        return new
    parts, value_type = list(children(value)), type_of(value)
    parts[place[0]] = replaced(parts[place[0]], place[1:], new)
    return value_type.rebuild(value, parts, value_type.labels(value))


def without(value: Any, start: int, stop: int) -> Any:
    """A container or a text, without the positions from `start` up to `stop`."""
    if isinstance(value, str | bytes):
        return value[:start] + value[stop:]  # type: ignore[operator]
    value_type = type_of(value)
    whole = children(value), value_type.labels(value)
    parts, labels = ([*one[:start], *one[stop:]] for one in whole)
    return value_type.rebuild(value, parts, labels)


def each_changed(value: Any, change: Callable[[Any], Any]) -> Any:
    """With `change` applied to each of its own parts."""
    value_type = type_of(value)
    if not (parts := value_type.parts(value)):
        return value
    return value_type.rebuild(value, list(map(change, parts)), value_type.labels(value))
