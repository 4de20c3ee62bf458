"""Checks that a problem's sizes, arguments and random blocks agree with each other."""

from typing import Any

from judge.model.problem import in_full
from judge.problem import expressions
from judge.problem.schema import suggestion
from judge.problem.signature import Signature
from judge.problem.yaml_reader import Document, Path
from judge.values.kinds import Kind, holds, spell
from judge.values.type_hints import levels, parse_kind


def check_declarations(document: Document, signature: Signature) -> dict[str, Kind]:
    """Returns the declared kind of each parameter that has one."""
    spec = document.value
    _check_ranges(document, ("sizes",), spec.get("sizes", {}))
    for index, constraint in enumerate(spec.get("constraints", [])):
        _check_expression(document, ("constraints", index), constraint)
    for key in ("time", "memory"):
        _check_expression(document, ("complexity", key), spec.get("complexity", {}).get(key))
    if "returns" in spec:
        _kind(document, ("returns",), spec["returns"])
    for index, name in enumerate(spec.get("in_place", [])):
        check_parameter(document, ("in_place", index), name, signature)
    kinds = {name: _check_argument(document, name, signature) for name in spec.get("arguments", {})}
    entries = [entry for entry in spec.get("arguments", {}).values() if isinstance(entry, dict)]
    measured = [*kinds, *(axis for entry in entries for axis in entry.get("shape", []))]
    for name in spec.get("sizes", {}):
        if name not in measured:
            fix = f"give an argument `shape: [{name}]`, or name an int argument `{name}`"
            document.refuse(("sizes", name), f"nothing has the size `{name}`: {fix}")
    blocks: int | list[dict[str, Any]] = spec.get("random", [])
    for index, block in enumerate([{}] if isinstance(blocks, int) else blocks):
        _check_block(document, ("random", index), block, signature, kinds)
    return kinds


def check_parameter(document: Document, path: Path, name: object, signature: Signature) -> None:
    if name not in signature.names:
        function = document.value["function"]
        choices = suggestion(name, signature.names)
        document.refuse(path, f"{function} has no parameter `{name}`: {choices}")


def _check_argument(document: Document, name: str, signature: Signature) -> Kind:
    path = ("arguments", name)
    check_parameter(document, path, name, signature)
    entry = in_full(document.value["arguments"][name])
    kind = _kind(document, path, entry["type"])
    shape = entry.get("shape", [])
    if len(shape) > levels(kind):
        document.refuse((*path, "shape"), f"{spell(kind)} has fewer levels than this shape")
    for axis in shape:
        if isinstance(axis, str):
            _check_size(document, (*path, "shape"), axis)
        elif isinstance(axis, list) and axis[0] > axis[1]:
            document.refuse((*path, "shape"), f"{axis} must be [least, most]")
    _check_bounds(document, path, entry)
    return kind


def _check_block(
    document: Document,
    path: Path,
    block: dict[str, Any],
    signature: Signature,
    kinds: dict[str, Kind],
) -> None:
    _check_ranges(document, (*path, "sizes"), block.get("sizes", {}))
    for name in block.get("sizes", {}):
        _check_size(document, (*path, "sizes"), name)
    _check_bounds(document, (*path, "values"), block.get("values", {}))
    for name, entry in block.get("arguments", {}).items():
        check_parameter(document, (*path, "arguments", name), name, signature)
        _check_bounds(document, (*path, "arguments", name), entry)
    if "strategy" in block and "generator" in block:
        document.refuse(path, "give `strategy` or `generator`, not both")
    if "strategy" in block or "generator" in block:
        return
    needed = signature.names[: signature.required] if signature.known else signature.names or ["x"]
    for name in needed:
        if name not in kinds or holds(kinds[name], "any"):
            fix = f'as in `arguments: {{{name}: "list[int]"}}`, or give a `generator`'
            document.refuse(path, f"random cases need the full type of `{name}`, {fix}")


def _kind(document: Document, path: Path, hint: str) -> Kind:
    try:
        return parse_kind(hint)
    except ValueError as error:
        document.refuse(path, str(error))


def _check_ranges(document: Document, path: Path, sizes: dict[Any, Any]) -> None:
    for name, bounds in sizes.items():
        if not isinstance(name, str) or not name.isidentifier():
            document.refuse((*path, name), f"`{name}` cannot name a size: use a name such as n")
        if isinstance(bounds, list) and bounds[0] > bounds[1]:
            document.refuse((*path, name), f"`{name}` must be [least, most], not {bounds}")


def _check_bounds(document: Document, path: Path, entry: dict[str, Any]) -> None:
    low, high = entry.get("min"), entry.get("max")
    _check_expression(document, (*path, "min"), low)
    _check_expression(document, (*path, "max"), high)
    if isinstance(low, int | float) and isinstance(high, int | float) and low > high:
        document.refuse((*path, "min"), f"`min` is {low}, which is above `max`, {high}")


def _check_size(document: Document, path: Path, name: str) -> None:
    sizes = document.value.get("sizes", {})
    if name not in sizes:
        document.refuse(path, f"`{name}` is not one of `sizes`: {suggestion(name, sizes)}")


def _check_expression(document: Document, path: Path, text: object) -> None:
    if not isinstance(text, str):
        return
    try:
        for name in expressions.names_in(text):
            _check_size(document, path, name)
        if expressions.is_too_large(text):
            raise ValueError(f"`{text}` holds a number that is too large to compute")
        expressions.evaluate(text, dict.fromkeys(document.value.get("sizes", {}), 7.0))
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        document.refuse(path, str(error))
    except ZeroDivisionError:
        pass
