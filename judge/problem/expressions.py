"""Arithmetic on a problem's sizes, such as `n * k <= 10000` or `k - 1`."""

import ast
import math
from collections.abc import Mapping
from functools import cache
from types import CodeType
from typing import Any

_FUNCTIONS = {
    "min": min,
    "max": max,
    "log": lambda size: math.log2(max(size, 2)),
    "sqrt": math.sqrt,
}
_NODES = (
    *(ast.Expression, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.Call, ast.Name),
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow),
    *(ast.unaryop, ast.boolop, ast.cmpop, ast.Load),
)


@cache
def _compile(text: str) -> CodeType:
    try:
        tree = ast.parse(text.strip().replace("^", "**"), mode="eval")
    except (SyntaxError, RecursionError, MemoryError):
        raise ValueError(f"`{text}` is not arithmetic on sizes, such as n * k") from None
    for node in ast.walk(tree):
        number = isinstance(node, ast.Constant) and type(node.value) in (int, float)
        if not number and not isinstance(node, _NODES):
            raise ValueError(f"`{text}` may hold only sizes, numbers and {', '.join(_FUNCTIONS)}")
    return compile(tree, "<sizes>", "eval")


def names_in(text: str) -> list[str]:
    return [name for name in _compile(text).co_names if name not in _FUNCTIONS]


def evaluate(expression: str | float, sizes: Mapping[str, float]) -> Any:
    if not isinstance(expression, str):
        return expression
    return eval(_compile(expression), {"__builtins__": _FUNCTIONS}, sizes)
