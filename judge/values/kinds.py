"""Declared types, such as `list[tuple[str, int]]`, as plain records."""

from collections.abc import Iterable
from typing import Any, NamedTuple


class Kind(NamedTuple):
    """A declared type.

    `parts` are the kinds of its items, the alternatives of a union, or a Literal's values.
    A "record" is a tuple with a kind for each position.
    """

    name: str
    parts: tuple[Any, ...] = ()


ANY = Kind("any")


def union_of(kinds: Iterable[Kind]) -> Kind:
    return Kind("union", tuple(part for kind in kinds for part in alternatives(kind)))


def alternatives(kind: Kind) -> tuple[Kind, ...]:
    return kind.parts if kind.name == "union" else (kind,)


def item_kind(kind: Kind, position: int) -> Kind:
    """The kind of a container's item. A dict's keys are position 0 and its values 1."""
    if not kind.parts or kind.name in ("union", "literal"):
        return ANY
    part: Kind = kind.parts[position if kind.name in ("record", "dict") else 0]
    return part


def spell(kind: Kind) -> str:
    if kind.name == "literal":
        return f"Literal[{', '.join(map(repr, kind.parts))}]"
    parts = [spell(part) for part in kind.parts]
    if kind.name == "union":
        return " | ".join(parts)
    name = {"record": "tuple", "none": "None"}.get(kind.name, kind.name)
    if all(part == "any" for part in parts):
        return name
    return f"{name}[{', '.join(parts)}{', ...' if kind.name == 'tuple' else ''}]"


def holds(kind: Kind, *names: str) -> bool:
    inside = () if kind.name == "literal" else kind.parts
    return kind.name in names or any(holds(part, *names) for part in inside)
