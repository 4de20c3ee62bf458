"""A first problem.yaml for a solution, read from its signature."""

import ast
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import Any

from judge.authoring.casefile import scalar
from judge.base.errors import InputError
from judge.base.syntax import functions_in, imported_modules, outermost, reached_from
from judge.problem.schema import FORMAT
from judge.problem.signature import signature_of
from judge.values.kinds import Kind, holds, spell
from judge.values.type_hints import parse_kind

_LENGTH = 30
_SIZE_NAMES = "nmpqrs"
_COLLECTIONS = ("list", "tuple", "sequence", "set", "frozenset", "dict", "str", "bytes", "ndarray")
_COUNTS = ("n", "k", "count", "size", "length", "times")  # Ints that are never negative.
# Each from the widest inputs to the tamest.
_LEAST_LENGTHS = (0, 1, 2)
_SHARINGS = ("none", "outer", "all")  # Which lengths are one size.
_BARE_ITEMS = tuple(map(parse_kind, ("int", "list[int]", "str")))
_NUMBER_BOUNDS = ((), (0,), (1,), (-15, 15), (0, 15), (1, 8))  # Any `min`, and any `max`.
_MAX_ALIAS_DEPTH = 5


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
    hinted = parameter_kinds(tree, function, path)
    required = signature_of(function).required
    source = "\n".join(map(ast.unparse, reached_from(tree, function.name)))
    sharings = _SHARINGS[1:] if "zip(" in source else _SHARINGS
    letters = "".join(dict.fromkeys(re.findall(r"'(\w)'", ast.unparse(tree))))
    limits = [dict(zip(("min", "max"), bounds)) for bounds in _NUMBER_BOUNDS]
    counts = len(hinted), required
    choices = _BARE_ITEMS, (None, letters), limits, counts, sharings, _LEAST_LENGTHS
    for item, alphabet, bounds, count, sharing, least in product(*choices):
        sizes: dict[str, list[int]] = {}
        arguments = {}
        for parameter, bare in list(hinted.items())[:count]:
            kind = filled(bare, item)
            entry = _declaration(kind, sizes, list(hinted), least, sharing)
            entry |= {"min": 0} if kind.name == "int" and parameter in _COUNTS else {}
            entry |= _within(entry, bounds) if holds(kind, "int", "float") else {}
            entry |= {"alphabet": alphabet} if alphabet and holds(kind, "str") else {}
            searched = re.search("binary|bisect", function.name) or "sorted" in parameter
            entry |= {"sorted": True} if searched and "shape" in entry else {}
            arguments[parameter] = entry
        yield spec | {key: one for key, one in (("sizes", sizes), ("arguments", arguments)) if one}


def _within(entry: dict[str, Any], bounds: dict[str, int]) -> dict[str, int]:
    return bounds | ({"min": max(entry["min"], bounds.get("min", 0))} if "min" in entry else {})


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
    return scalar(value) if isinstance(value, str) else str(value).lower()


def _declaration(
    kind: Kind, sizes: dict[str, list[int]], taken: list[str], least: int, sharing: str
) -> dict[str, Any]:
    if kind.name not in _COLLECTIONS:
        return {"type": spell(kind)}
    free = [name for name in (*_SIZE_NAMES, *(f"n{at}" for at in range(99))) if name not in taken]
    shape = [free[0] if sharing != "none" else next(name for name in free if name not in sizes)]
    sizes[shape[0]] = [least, _LENGTH]
    if kind.name == "list" and kind.parts[0].name == "list":  # Rows are taken to be of one length.
        shape.append(shape[0] if sharing == "all" else "width" if "d" in taken else "d")
        sizes[shape[1]] = [max(least, 1), 5]
    return {"type": spell(kind), "shape": shape}


def _packages(tree: ast.Module) -> list[str]:
    names = {name.partition(".")[0] for name in imported_modules(ast.unparse(tree), "")}
    return sorted(names - {"", "numpy", *sys.stdlib_module_names})


def _raised(tree: ast.Module, function: str) -> list[str]:
    raised = [
        getattr(node.exc, "func", node.exc)
        for definition in reached_from(tree, function)
        for node in ast.walk(definition)
        if isinstance(node, ast.Raise)
    ]
    return sorted({one.id for one in raised if isinstance(one, ast.Name)} - {"NotImplementedError"})


def parameter_kinds(tree: ast.Module, function: ast.FunctionDef, path: str) -> dict[str, Kind]:
    """Up to the first optional parameter that has no usable hint."""
    if rest := function.args.vararg:
        raise InputError(
            f"{path}:{rest.lineno}: `*{rest.arg}` cannot be drawn: take a list instead"
        )
    parameters = function.args.posonlyargs + function.args.args
    required, kinds = signature_of(function).required, {}
    for position, parameter in enumerate(parameters):
        try:
            kind = _kind(tree, parameter.annotation) if parameter.annotation else None
            if kind is None or kind.name == "any":
                raise ValueError(f"add a type hint, as in `{parameter.arg}: list[int]`")
        except ValueError as error:
            if position >= required:
                break
            complaint = f"`{parameter.arg}` cannot be drawn at random: {error}"
            raise InputError(f"{path}:{parameter.lineno}: {complaint}") from None
        kinds[parameter.arg] = kind
    return kinds


def return_kind(tree: ast.Module, function: ast.FunctionDef) -> Kind | None:
    with suppress(ValueError):
        return _kind(tree, function.returns) if function.returns else None
    return None


def filled(kind: Kind, item: Kind) -> Kind:
    """With `item` for what a bare `list` or the like holds. A bare array holds floats."""
    if kind.name == "literal":
        return kind
    blanks = {"ndarray": Kind("float"), "list": item}
    blank = blanks.get(kind.name, item if item.name == "str" else Kind("int"))
    parts = (blank if part.name == "any" else filled(part, item) for part in kind.parts)
    return Kind(kind.name, tuple(parts))


def _kind(tree: ast.Module, hint: ast.expr) -> Kind:
    assignments = (
        re.fullmatch(r"(?:type )?(\w+)(?:: \S+)? = (.*)", ast.unparse(one)) for one in tree.body
    )
    aliases = {found[1]: found[2] for found in assignments if found and len(found[2]) < 200}
    text = ast.unparse(hint)
    for _ in range(_MAX_ALIAS_DEPTH):
        text = re.sub(r"(?<![\w.'])\w+", lambda name: aliases.get(name[0], name[0]), text)[:2000]
    return parse_kind(text)
