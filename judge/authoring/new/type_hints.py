"""Reads the kinds of a solution's parameters and result from its type hints."""

import ast
import re
from contextlib import suppress

from judge.base.errors import InputError
from judge.problem.signature import signature_of
from judge.values.kinds import Kind
from judge.values.type_hints import parse_kind

_MAX_ALIAS_DEPTH = 5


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
