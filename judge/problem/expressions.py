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
_POWER = "<power>"
_MAX_POWER_BITS = 10_000
_MAX_CHARACTERS = 400
_NODES = (
    *(ast.Expression, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.Call, ast.Name),
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow),
    *(ast.unaryop, ast.boolop, ast.cmpop, ast.Load),
)


@cache
def _compile(text: str) -> CodeType:
    if len(text) > _MAX_CHARACTERS:
        raise ValueError(f"arithmetic on sizes may have at most {_MAX_CHARACTERS} characters")
    try:
        tree = ast.parse(text.strip().replace("^", "**"), mode="eval")
    except (SyntaxError, RecursionError, MemoryError):
        raise ValueError(f"`{text}` is not arithmetic on sizes, such as n * k") from None
    for node in ast.walk(tree):
        number = isinstance(node, ast.Constant) and type(node.value) in (int, float)
        if not number and not isinstance(node, _NODES):
            raise ValueError(f"`{text}` may hold only sizes, numbers and {', '.join(_FUNCTIONS)}")
    return compile(ast.fix_missing_locations(_GuardedPowers().visit(tree)), "<sizes>", "eval")


class _GuardedPowers(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Pow):
            return node
        return ast.Call(ast.Name(_POWER, ast.Load()), [node.left, node.right], [])


def _power(base: Any, exponent: Any) -> Any:
    """A power of whole numbers can take hours, so a huge one counts as infinite."""
    are_whole = isinstance(base, int) and isinstance(exponent, int)
    if are_whole and abs(base) > 1 and base.bit_length() * exponent > _MAX_POWER_BITS:
        return -math.inf if base < 0 and exponent % 2 else math.inf
    return base**exponent


_BUILTINS = _FUNCTIONS | {_POWER: _power}


def is_too_large(text: str) -> bool:
    """Whether a power that names no size, such as `9**9**9`, is beyond computing."""
    nodes = ast.walk(ast.parse(text.strip().replace("^", "**"), mode="eval"))
    powers = [ast.unparse(node) for node in nodes if isinstance(getattr(node, "op", 0), ast.Pow)]
    return any(not names_in(power) and abs(evaluate(power, {})) == math.inf for power in powers)


def names_in(text: str) -> list[str]:
    return [name for name in _compile(text).co_names if name not in _BUILTINS]


def evaluate(expression: str | float, sizes: Mapping[str, float]) -> Any:
    if not isinstance(expression, str):
        return expression
    return eval(_compile(expression), {"__builtins__": _BUILTINS}, sizes)
