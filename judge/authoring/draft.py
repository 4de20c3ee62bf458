"""A first problem.yaml for a solution, read from its signature."""

import ast
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import Any

from judge.authoring.casefile import scalar
from judge.errors import InputError
from judge.problem.schema import FORMAT
from judge.problem.signature import functions_in, outermost, reached_from
from judge.values.kinds import Kind, parse_kind, spell

_LENGTH = 30
_SIZE_NAMES = "nmpqrs"
_COLLECTIONS = ("list", "tuple", "sequence", "set", "frozenset", "dict", "str", "bytes", "array")
# Each from the widest inputs to the tamest.
_LEAST_LENGTHS = (0, 1, 2)
_NUMBER_BOUNDS: tuple[dict[str, int], ...] = (
    {},
    {"min": 0},
    {"min": 1},
    {"min": -15, "max": 15},
    {"min": 0, "max": 15},
    {"min": 1, "max": 8},
)


def choose_function(tree: ast.Module, path: str, name: str, asked: str | None) -> ast.FunctionDef:
    functions = functions_in(tree)
    wanted = asked or name.replace("-", "_")
    if wanted in functions:
        return functions[wanted]
    public = [one for one in functions if not one.startswith(("_", "test")) and one != "main"]
    choices = outermost(tree, public or list(functions))
    if not choices:
        raise InputError(f"{path}: this file defines no function")
    if asked or len(choices) > 1:
        raise InputError(f"{path}: choose one of {', '.join(functions)} with --function")
    return functions[choices[0]]


def drafts(
    tree: ast.Module, function: ast.FunctionDef, path: str, name: str
) -> Iterator[dict[str, Any]]:
    """Specs for the same problem, from the widest inputs to the tamest."""
    spec: dict[str, Any] = {
        "format": FORMAT,
        "title": name.replace("-", " ").replace("_", " ").capitalize(),
        "function": function.name,
        "reference": "reference.py",
    }
    optional = {"packages": _packages(tree), "may_raise": _raised(tree, function.name)}
    spec |= {key: value for key, value in optional.items() if value}
    kinds = _parameter_kinds(function, path)
    for bounds, shared, least in product(_NUMBER_BOUNDS, (False, True), _LEAST_LENGTHS):
        sizes: dict[str, list[int]] = {}
        arguments = {
            parameter: _declaration(kind, sizes, list(kinds), least, shared)
            | (bounds if _holds_numbers(kind) else {})
            for parameter, kind in kinds.items()
        }
        yield (
            spec | ({"sizes": sizes} if sizes else {}) | ({"arguments": arguments} if kinds else {})
        )


def return_kind(function: ast.FunctionDef) -> Kind | None:
    with suppress(ValueError):
        return parse_kind(ast.unparse(function.returns)) if function.returns else None
    return None


def as_yaml(spec: dict[str, Any]) -> str:
    lines = []
    for key, value in spec.items():
        if key == "arguments":
            lines += [f"{key}:", *(f"  {name}: {_flow(entry)}" for name, entry in value.items())]
        else:
            lines.append(f"{key}: {_flow(value)}")
    return "".join(f"{line}\n" for line in lines)


def _flow(value: Any) -> str:
    if isinstance(value, dict) and list(value) == ["type"]:
        return _flow(value["type"])
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    return scalar(value) if isinstance(value, str) else str(value)


def _parameter_kinds(function: ast.FunctionDef, path: str) -> dict[str, Kind]:
    parameters = function.args.posonlyargs + function.args.args
    required, kinds = len(parameters) - len(function.args.defaults), {}
    for position, parameter in enumerate(parameters):
        try:
            kind = parse_kind(ast.unparse(parameter.annotation)) if parameter.annotation else None
            if kind is None or kind.name == "any":
                raise ValueError(f"add a type hint, as in `{parameter.arg}: list[int]`")
        except ValueError as error:
            if position >= required:
                break
            where = f"{path}:{parameter.lineno}"
            raise InputError(
                f"{where}: `{parameter.arg}` cannot be drawn at random: {error}"
            ) from None
        kinds[parameter.arg] = _filled(kind)
    return kinds


def _filled(kind: Kind) -> Kind:
    """A bare `list` is taken to hold ints, and a bare array floats."""
    if kind.name == "literal":
        return kind
    blank = Kind("float" if kind.name == "array" else "int")
    return Kind(
        kind.name, tuple(blank if part.name == "any" else _filled(part) for part in kind.parts)
    )


def _holds_numbers(kind: Kind) -> bool:
    return kind.name in ("int", "float") or (
        kind.name != "literal" and any(map(_holds_numbers, kind.parts))
    )


def _declaration(
    kind: Kind, sizes: dict[str, list[int]], taken: list[str], least: int, shared: bool
) -> dict[str, Any]:
    if kind.name not in _COLLECTIONS:
        return {"type": spell(kind)}
    free = [name for name in (*_SIZE_NAMES, *(f"n{at}" for at in range(99))) if name not in taken]
    shape = [free[0] if shared else next(name for name in free if name not in sizes)]
    sizes[shape[0]] = [least, _LENGTH]
    if kind.name == "list" and kind.parts[0].name == "list":  # Rows are taken to be of one length.
        shape.append("width" if "d" in taken else "d")
        sizes[shape[1]] = [max(least, 1), 5]
    return {"type": spell(kind), "shape": shape}


def _packages(tree: ast.Module) -> list[str]:
    modules = [
        alias.name
        for node in ast.walk(tree)
        if isinstance(node, ast.Import)
        for alias in node.names
    ]
    modules += [node.module or "" for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    return sorted(
        {name.partition(".")[0] for name in modules} - {"", "numpy", *sys.stdlib_module_names}
    )


def _raised(tree: ast.Module, function: str) -> list[str]:
    raised = [
        getattr(node.exc, "func", node.exc)
        for definition in reached_from(tree, function)
        for node in ast.walk(definition)
        if isinstance(node, ast.Raise)
    ]
    return sorted({one.id for one in raised if isinstance(one, ast.Name)} - {"NotImplementedError"})
