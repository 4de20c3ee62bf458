"""The kind of each parameter of a solution: from its type hint, or else from example calls."""

import ast
import re
from contextlib import suppress
from typing import Any, NamedTuple

from judge.authoring.inference import hint_for
from judge.authoring.new.solution import Solution
from judge.base.errors import InputError
from judge.problem.signature import signature_of
from judge.values.kinds import ANY, Kind, holds
from judge.values.literals import parse_literal
from judge.values.type_hints import parse_kind

_MAX_ALIAS_DEPTH = 5


class Parameter(NamedTuple):
    """What is known of the values that one parameter takes."""

    name: str
    kind: Kind
    is_required: bool
    seen: list[Any]  # In the examples.
    is_hinted: bool


def example_values(
    function: ast.FunctionDef, calls: list[ast.Call], is_method: bool
) -> dict[str, list[Any]]:
    """The literals that each parameter is given."""
    names = signature_of(function, is_method=is_method).positional
    seen: dict[str, list[Any]] = {}
    for call in calls:
        for name, node in (
            *zip(names, call.args),
            *((one.arg, one.value) for one in call.keywords),
        ):
            with suppress(ValueError):
                value = parse_literal(ast.unparse(node))
                seen.setdefault(str(name), []).append(value)
    return seen


def parameters_of(
    solution: Solution, function: ast.FunctionDef, seen: dict[str, list[Any]], unknown: Kind | None
) -> list[Parameter]:
    """An optional one that cannot be drawn is left out, with those that follow it by position.

    A required one with no hint and no example is of the `unknown` kind, or is refused.
    """
    is_method = function not in solution.tree.body
    given, signature = function.args, signature_of(function, is_method=is_method)
    is_plain_method = is_method and f".{function.name}(" not in ast.unparse(function)
    if rest := given.vararg:
        complaint = f"`*{rest.arg}` cannot be drawn: take a list instead"
        raise InputError(f"{solution.path}:{rest.lineno}: {complaint}")
    positional = [*given.posonlyargs, *given.args]
    defaults = dict(zip(positional[::-1], given.defaults[::-1])) | dict(
        zip(given.kwonlyargs, given.kw_defaults)
    )
    found, has_gap = [], False
    for node in (one for one in (*positional, *given.kwonlyargs) if one.arg in signature.names):
        default, values, is_keyword = (
            defaults.get(node),
            seen.get(node.arg, []),
            node in given.kwonlyargs,
        )
        # Another default by position may be a recursion's own counter, which is not an input.
        if isinstance(default, ast.Constant) and (
            is_keyword or is_plain_method or values or type(default.value) is bool
        ):
            values = values + [default.value] * (default.value is not None)
        try:
            kind, is_hinted = _kind_of(solution, node, values, None if default else unknown)
        except ValueError as error:
            if default is None:
                complaint = f"`{node.arg}` cannot be drawn at random: {error}"
                raise InputError(f"{solution.path}:{node.lineno}: {complaint}") from None
            has_gap = True
        else:
            if is_keyword or not has_gap:
                found.append(Parameter(node.arg, kind, default is None, values, is_hinted))
    return found


def _kind_of(
    solution: Solution, node: ast.arg, values: list[Any], unknown: Kind | None
) -> tuple[Kind, bool]:
    """And whether it is from the hint. Examples say what a bare `list` holds."""
    try:
        hinted = _kind(solution.tree, node.annotation) if node.annotation else ANY
    except ValueError:
        if not values:
            raise
        hinted = ANY
    if values and holds(hinted, "any"):
        return parse_kind(hint_for(values)), False
    if hinted == ANY and unknown is None:
        example = f"give a call with --example '{solution.name}(...)'"
        raise ValueError(
            f"add a type hint, such as `str` or `list[int]`, or a doctest, or {example}"
        )
    if holds(hinted, "dataframe", "series"):
        raise ValueError("a table needs a call with --example, or a `generator`")
    return (unknown, False) if hinted == ANY and unknown else (hinted, True)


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
    return parse_kind(re.sub(r"TypeVar\([^()]*\)|\bT\b", "int", text))
