"""Reads a function's parameters from its source, without running it."""

import ast
from collections.abc import Sequence
from typing import NamedTuple

from judge.base.syntax import functions_in, methods_in, parse_quietly
from judge.values.display import counted


class Signature(NamedTuple):
    """A function's parameters, if they are `known`."""

    known: bool = False
    positional: tuple[str, ...] = ()
    required: int = 0
    takes_more: bool = True
    other_functions: list[str] | None = None  # Set when the file surely lacks the function.
    keyword_only: tuple[str, ...] = ()
    required_keywords: tuple[str, ...] = ()
    takes_any_keyword: bool = True

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.positional, *self.keyword_only)

    def complaint(self, function: str, count: int, keywords: Sequence[str] = ()) -> str | None:
        """Why a call with so many arguments, the last of them by keyword, does not fit."""
        by_position, heading = count - len(keywords), f"{function}({', '.join(self.names)})"
        for name in keywords:
            if name in self.positional[:by_position]:
                return f"this gives `{name}` twice"
            if name not in self.names and not self.takes_any_keyword:
                return f"{heading} has no parameter `{name}`"
        if missing := [name for name in self.required_keywords if name not in keywords]:
            return f"{heading} also needs `{missing[0]}=`, so write the case with `call`"
        has_enough = set(self.positional[by_position : self.required]) <= set(keywords)
        if has_enough and (self.takes_more or by_position <= len(self.positional)):
            return None
        wanted = counted(len(self.positional), "argument")
        if self.required != len(self.positional):
            wanted = f"{self.required} to {wanted}"
        return f"{heading} takes {wanted}, but this gives {by_position}"


def read_signature(source: str, function: str) -> Signature:
    """`function` may be `Class.method`."""
    tree = parse_quietly(source)
    if tree is None or not function:
        return Signature()
    functions = functions_in(tree) | methods_in(tree)
    if function in functions:
        return signature_of(functions[function], is_method="." in function)
    fields = ("id", "name", "asname")
    mentioned = {getattr(node, field, None) for node in ast.walk(tree) for field in fields}
    may_exist = "*" in mentioned or mentioned >= set(function.split("."))
    return Signature(other_functions=None if may_exist else list(functions))


def signature_of(function: ast.FunctionDef, *, is_method: bool = False) -> Signature:
    given = function.args
    names = tuple(parameter.arg for parameter in given.posonlyargs + given.args)
    is_bound = is_method and "staticmethod" not in map(ast.unparse, function.decorator_list)
    keywords = {one.arg: default for one, default in zip(given.kwonlyargs, given.kw_defaults)}
    return Signature(
        known=True,
        positional=names[is_bound:],
        required=max(len(names) - len(given.defaults) - is_bound, 0),
        takes_more=bool(given.vararg),
        keyword_only=tuple(keywords),
        required_keywords=tuple(name for name in keywords if keywords[name] is None),
        takes_any_keyword=bool(given.kwarg),
    )
