"""Reads a problem's sizes, arguments and random blocks, and checks that they agree."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from judge.model import Argument, Block, Inputs, Narrowing, Ranges
from judge.problem import expressions
from judge.problem.schema import suggestion
from judge.problem.signature import Signature
from judge.problem.yaml_reader import Document, Path
from judge.values.kinds import Kind, holds, spell
from judge.values.type_hints import levels, parse_kind


def read_inputs(document: Document, signature: Signature) -> Inputs:
    spec = document.value
    sizes = _read_ranges(document, ("sizes",), spec.get("sizes", {}))
    for index, constraint in enumerate(spec.get("constraints", [])):
        _check_expression(document, ("constraints", index), constraint)
    for key in ("time", "memory"):
        _check_expression(document, ("complexity", key), spec.get("complexity", {}).get(key))
    for name in spec.get("arguments", {}):
        check_parameter(document, ("arguments", name), name, signature)
    declared = {
        one.name: one for one in read_arguments(document, ("arguments",), spec.get("arguments", {}))
    }
    measured = [*declared, *(axis for argument in declared.values() for axis in argument.shape)]
    entries = spec.get("random", [])
    has_own_sizes = isinstance(entries, list) and any(
        "methods" in one or ("generator" in one and not declared) for one in entries
    )
    for name in sizes:
        if name not in measured and not has_own_sizes:
            fix = f"give an argument `shape: [{name}]`, or name an int argument `{name}`"
            document.refuse(("sizes", name), f"nothing has the size `{name}`: {fix}")
    if isinstance(entries, int):
        entries = [{"count": entries}] + [{"large": True}] * ("sizes" in spec)
    blocks = [
        _read_block(document, ("random", index), entry, signature, declared)
        for index, entry in enumerate(entries)
    ]
    keywords = [name for name in signature.keyword_only if name in declared]
    drawn = takewhile(declared.__contains__, signature.positional) if keywords else ()
    names = dict.fromkeys([*drawn, *keywords, *signature.names])
    return Inputs(
        tuple(declared.get(name, Argument(name)) for name in names),
        signature.required,
        sizes,
        tuple(spec.get("constraints", [])),
        spec.get("filter", ""),
        tuple(blocks),
        signature.positional,
        tuple(keywords),
    )


def check_parameter(document: Document, path: Path, name: object, signature: Signature) -> None:
    if name not in signature.names:
        function = document.value.get("function", "the problem")
        choices = suggestion(name, signature.names)
        document.refuse(path, f"{function} has no parameter `{name}`: {choices}")


def read_arguments(document: Document, path: Path, entries: dict[str, Any]) -> tuple[Argument, ...]:
    return tuple(_read_argument(document, (*path, name), entry) for name, entry in entries.items())


def _read_argument(document: Document, path: Path, entry: Any) -> Argument:
    entry = {"type": entry} if isinstance(entry, str) else dict(entry)
    kind, shape = read_kind(document, path, entry.pop("type")), entry.pop("shape", [])
    if len(shape) > levels(kind):
        document.refuse((*path, "shape"), f"{spell(kind)} has fewer levels than this shape")
    for axis in shape:
        if isinstance(axis, str):
            _check_size(document, (*path, "shape"), axis)
        elif isinstance(axis, list) and axis[0] > axis[1]:
            document.refuse((*path, "shape"), f"{axis} must be [least, most]")
    _check_bounds(document, path, entry)
    axes = tuple(axis if isinstance(axis, str) else _as_range(axis) for axis in shape)
    return Argument(path[-1], kind, axes, **entry)


def _read_block(
    document: Document,
    path: Path,
    entry: dict[str, Any],
    signature: Signature,
    declared: dict[str, Argument],
) -> Block:
    sizes = _read_ranges(document, (*path, "sizes"), entry.get("sizes", {}))
    for name in sizes:
        _check_size(document, (*path, "sizes"), name)
    values, narrowed = entry.get("values", {}), entry.get("arguments", {})
    _check_bounds(document, (*path, "values"), values)
    for name, bounds in narrowed.items():
        check_parameter(document, (*path, "arguments", name), name, signature)
        _check_bounds(document, (*path, "arguments", name), bounds)
    for pair in (
        ("strategy", "generator"),
        *(("methods", key) for key in ("steps", "strategy", "generator")),
    ):
        if entry.keys() >= set(pair):
            document.refuse(path, "give `{}` or `{}`, not both".format(*pair))
    if (
        entry.keys().isdisjoint(("steps", "methods", "generator"))
        and "function" not in document.value
    ):
        document.refuse(
            path, "without a `function`, random cases need `steps`, `methods` or a `generator`"
        )
    needed: Iterable[str] = (
        signature.positional[: signature.required] if signature.known else signature.names or ["x"]
    )
    needed = declared or ["x"] if "steps" in entry else [*needed, *signature.required_keywords]
    for name in needed if entry.keys().isdisjoint(("strategy", "generator", "methods")) else ():
        if name not in declared or not can_be_drawn(declared[name].kind):
            fix = f'as in `arguments: {{{name}: "list[int]"}}`, or give a `generator`'
            document.refuse(path, f"random cases need the full type of `{name}`, {fix}")
    return Block(
        **{key: entry.get(key, "") for key in ("group", "strategy", "generator", "filter")},
        name=entry.get("name", "large" if entry.get("large") else "random"),
        line=document.line(path),
        cases=entry.get("count"),
        large=entry.get("large", False),
        sizes=sizes,
        values=Narrowing(**values),
        arguments={name: Narrowing(**values | bounds) for name, bounds in narrowed.items()},
    )


def read_kind(document: Document, path: Path, hint: str) -> Kind:
    try:
        return parse_kind(hint)
    except ValueError as error:
        document.refuse(path, str(error))


def _read_ranges(document: Document, path: Path, sizes: dict[Any, Any]) -> Ranges:
    for name, bounds in sizes.items():
        if not isinstance(name, str) or not name.isidentifier():
            document.refuse((*path, name), f"`{name}` cannot name a size: use a name such as n")
        if isinstance(bounds, list) and bounds[0] > bounds[1]:
            document.refuse((*path, name), f"`{name}` must be [least, most], not {bounds}")
    return {name: _as_range(bounds) for name, bounds in sizes.items()}


def _as_range(bounds: int | list[int]) -> tuple[int, int]:
    return (bounds, bounds) if isinstance(bounds, int) else (bounds[0], bounds[1])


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


def can_be_drawn(kind: Kind) -> bool:
    return not holds(kind, "any", "dataframe", "series")
