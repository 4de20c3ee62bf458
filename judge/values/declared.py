"""Holds a result to its declared type alone, for a checker or the reference."""

from collections.abc import Callable
from typing import Any

from judge.values.codec import Iterated, is_array
from judge.values.compare import Difference, as_list
from judge.values.display import a_type
from judge.values.kinds import Kind, alternatives, dtype_fits, item_kind, narrow, spell, typed_items


def check_type(got: Any, kind: Kind) -> Difference | None:
    found = narrow(kind, got)
    if found is None:
        return Difference("", f"is {a_type(got)}, not {spell(kind)}", wrong_type=True)
    if is_array(got) and not dtype_fits(found, got):
        return Difference("", f"holds {got.dtype}, not {spell(found.parts[0])}", wrong_type=True)
    for key, item, inner in typed_items(found, got):
        if difference := check_type(item, inner):
            return difference.inside(key)
    return None


def as_declared(got: Any, kind: Kind, *, any_sequence: bool) -> Any:
    """Where a type allows any sequence, turns each into the list or tuple that it stands for."""
    found = narrow(kind, got)
    if found is None and (items := as_list(got)) is not None:
        builders: dict[str, Callable[[Any], Any]] = {"sequence": list}
        if isinstance(got, Iterated):
            builders["iterator"] = list
        if any_sequence:
            builders |= {"list": list, "tuple": tuple, "record": tuple, "array": _as_array}
        if names := [option.name for option in alternatives(kind) if option.name in builders]:
            got = builders[names[0]](items)
            found = narrow(kind, got)
    if found is None or found.name == "any":
        return got
    if type(got) is dict:
        inner = item_kind(found, 1)
        return {key: as_declared(got[key], inner, any_sequence=any_sequence) for key in got}
    if type(got) in (list, tuple):
        typed = typed_items(found, got)
        return type(got)(as_declared(item, of, any_sequence=any_sequence) for _, item, of in typed)
    return got


def _as_array(items: Any) -> Any:
    import numpy

    try:
        array = numpy.array(items)
    except (ValueError, OverflowError):
        return items  # Its rows differ in length.
    return array if array.dtype.kind in "biufc" else items
