"""Holds a value to its declared kind, and converts sequences into the kind that is declared."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from judge.values.display import a_type, show
from judge.values.kinds import ANY, Kind, alternatives, item_kind, spell, union_of
from judge.values.types import BY_KIND, type_of
from judge.values.types.iterated import Iterated
from judge.values.value_type import Difference


def narrow(kind: Kind, value: Any) -> Kind | None:
    """The alternative of `kind` that has the outer type of `value`, if any has."""
    if kind.name != "union":
        return kind if _has_outer_type(kind, value) else None
    options = [option for option in alternatives(kind) if _has_outer_type(option, value)]
    if len(options) < 2:
        return options[0] if options else None
    # As in `list[int] | list[float]`: the items decide, and may allow both.
    first, *others = [option for option in options if not check_type(value, option)] or options[:1]
    alike = [first.parts, *(option.parts for option in others if option.name == first.name)]
    if len(alike) == 1 or first.name == "literal":
        return first
    return Kind(first.name, tuple(map(union_of, zip(*alike))))


def _has_outer_type(kind: Kind, value: Any) -> bool:
    if kind.name in type_of(value).kinds:
        return kind.name != "record" or len(value) == len(kind.parts)
    if kind.name == "literal":
        return any(type(value) is type(part) and value == part for part in kind.parts)
    return kind.name == "any"


def check_type(value: Any, kind: Kind) -> Difference | None:
    found = narrow(kind, value)
    if found is None:
        return Difference(f"is {a_type(value)}, not {spell(kind)}", wrong_type=True)
    if not found.parts or found.name == "literal":
        return None
    if type_of(value).is_grid:
        return check_grid(value, found)
    for label, part, inner in _typed_parts(value, found):
        key_difference = found.name == "dict" and check_type(label, found.parts[0])
        if difference := key_difference or check_type(part, inner):
            return difference.inside(show(label, 40))
    return None


def check_grid(value: Any, kind: Kind) -> Difference | None:
    inner, samples = item_kind(kind, 0), type_of(value).samples(value)
    if inner.name in ("bool", "int", "float", "complex") and any(
        narrow(inner, sample) is None for sample in samples
    ):
        return Difference(f"holds {value.dtype}, not {spell(inner)}", wrong_type=True)
    return None


def _typed_parts(value: Any, kind: Kind) -> Iterator[tuple[Any, Any, Kind]]:
    value_type = type_of(value)
    for at, (label, part) in enumerate(
        zip(value_type.labels(value), value_type.parts(value) or ())
    ):
        yield label, part, item_kind(kind, 1 if kind.name == "dict" else at)


def from_lists(value: Any, kind: Kind) -> Any:
    """Turns lists, which are all that YAML has, into the tuples, sets or arrays of a kind."""
    return _converted(value, kind, lambda _, option: BY_KIND[option.name].item_kinds == 1)


def as_declared(got: Any, kind: Kind, *, any_sequence: bool) -> Any:
    """Where the problem allows any sequence, turns each into the one that is declared."""

    def may_become(value: Any, option: Kind) -> bool:
        if option.name == "iterator":
            return type(value) is Iterated
        return option.name == "sequence" or (any_sequence and BY_KIND[option.name].is_sequence)

    with suppress(ValueError, TypeError, OverflowError):  # Such as rows that differ in length.
        return _converted(got, kind, may_become)
    return got


def _converted(value: Any, kind: Kind, may_become: Callable[[Any, Kind], bool]) -> Any:
    value_type = type_of(value)
    if found := narrow(kind, value):
        if not found.parts or type(value) not in (list, tuple, dict):
            return value
        parts = [_converted(part, of, may_become) for _, part, of in _typed_parts(value, found)]
        return value_type.rebuild(value, parts, value_type.labels(value))
    items = value_type.as_list(value)
    for option in alternatives(kind):
        if items is None or option.name not in BY_KIND or not may_become(value, option):
            continue
        if option.name != "record" or len(option.parts) == len(items):
            inner = (item_kind(option, at) for at in range(len(items)))
            parts = [_converted(item, of, may_become) for item, of in zip(items, inner)]
            return BY_KIND[option.name].build(parts, option)
    return value


def shaped_like(written: Any, actual: Any) -> Any:
    """Turns the lists of a value in YAML into whichever collections another value has."""
    if type(written) is dict and type(actual) is dict:
        return {key: shaped_like(item, actual.get(key)) for key, item in written.items()}
    value_type = type_of(actual)
    if type(written) is not list or type(actual) is dict:
        return written
    with suppress(TypeError, ValueError):
        if value_type.is_grid:
            return value_type.build(written, ANY)
        if (models := value_type.parts(actual)) is not None:
            padded = [*models] + [*models][-1:] * len(written) or [None] * len(written)
            return value_type.rebuild(actual, list(map(shaped_like, written, padded)), ())
    return written
