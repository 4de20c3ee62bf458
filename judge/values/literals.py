"""Reads Python literals and calls, such as `clamp((1, 9), float('inf'))`, without running them."""

import ast
import math
import warnings
from collections.abc import Callable, Sequence
from itertools import takewhile
from operator import add, mul, neg, pos, sub, truediv
from typing import Any

from judge.values.types import VALUE_TYPES

# A student can type a call on the web, so a short text must not make a huge value.
_MAX_COMPUTED_BITS = 1 << 16
_NAMES = {"inf": math.inf, "nan": math.nan, "pi": math.pi}
_CONSTRUCTORS = {name: call for one in VALUE_TYPES for name, call in one.constructors.items()}
_OPERATORS: dict[type, Callable[..., Any]] = {ast.USub: neg, ast.UAdd: pos, ast.Pow: pow}
_OPERATORS |= {ast.Add: add, ast.Sub: sub, ast.Mult: mul, ast.Div: truediv}


def parse_literal(text: str) -> Any:
    """Raises ValueError with a sentence for the author."""
    return _evaluate(_parse(text))


def parse_call(text: str, function: str, positional: Sequence[str]) -> tuple[list[Any], list[str]]:
    """The arguments of a call, and the keywords of the last of them.

    An argument is passed by position wherever it can be, so a student may rename that parameter.
    """
    node = _parse(text)
    spellings = function, function.replace(".", "()."), function.rpartition(".")[2]
    if not isinstance(node, ast.Call) or ast.unparse(node.func) not in spellings:
        raise ValueError(f"write the call as {function}({', '.join(positional)})")
    arguments = [_evaluate(argument) for argument in node.args]
    named = {keyword.arg: _evaluate(keyword.value) for keyword in node.keywords}
    if None in named or len(named) < len(node.keywords):
        raise ValueError("write out each keyword argument, once")
    for name in takewhile(named.__contains__, positional[len(arguments) :]):
        arguments.append(named.pop(name))
    return [*arguments, *named.values()], list(map(str, named))


def _parse(text: str) -> ast.expr:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text.strip(), mode="eval").body
    except SyntaxError as error:
        raise ValueError(f"this is not valid Python: {error.msg}") from None
    except (RecursionError, MemoryError):
        raise ValueError("this nests too deeply") from None


def _evaluate(node: ast.expr) -> Any:
    try:
        return _value(node)
    except (TypeError, ArithmeticError, RecursionError) as error:
        raise ValueError(f"this value cannot be built: {error}") from None


def _value(node: ast.expr | None) -> Any:
    match node:
        case ast.Constant(value) if value is not ...:
            return value
        case ast.List(items):
            return [_value(item) for item in items]
        case ast.Tuple(items):
            return tuple(_value(item) for item in items)
        case ast.Set(items):
            return {_value(item) for item in items}
        case ast.Dict(keys, items):
            return {_value(key): _value(item) for key, item in zip(keys, items)}
        case ast.Name(name) | ast.Attribute(ast.Name("math" | "np" | "numpy"), name) if (
            name in _NAMES
        ):
            return _NAMES[name]
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            return _arithmetic(sign, _value(operand))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _arithmetic(sign, _value(left), _value(right))
        case ast.Call(function, items, named) if _name_of(function) in _CONSTRUCTORS:
            options = {str(one.arg): _option(one) for one in named}
            return _CONSTRUCTORS[_name_of(function)](*map(_value, items), **options)
    text = ast.unparse(node)[:60] if node else "**"
    raise ValueError(f"`{text}` is not a Python literal{_advice(node)}")


def _advice(node: ast.expr | None) -> str:
    match node:
        case ast.Name():
            return "; text needs quotes"
        case ast.Call(ast.Name(name)):
            return "".join(
                f"; did you mean `{one}`?" for one in _CONSTRUCTORS if one.endswith(f".{name}")
            )
        case ast.Subscript(ast.Name()) | ast.Call(ast.Attribute()):
            return ""
    return "; is a comma missing?" * isinstance(node, ast.Subscript | ast.Call)


def _arithmetic(sign: ast.AST, *numbers: Any) -> Any:
    if not all(isinstance(number, int | float | complex) for number in numbers):
        raise ValueError("only numbers can be combined with + - * / and **")
    if all(isinstance(number, int) for number in numbers) and isinstance(sign, ast.Pow | ast.Mult):
        first, second = numbers[0].bit_length(), numbers[1]
        bits = first * second if isinstance(sign, ast.Pow) else first + second.bit_length()
        if bits > _MAX_COMPUTED_BITS:
            raise ValueError(f"a power or a product may have at most {_MAX_COMPUTED_BITS:,} bits")
    return _OPERATORS[type(sign)](*numbers)


def _option(keyword: ast.keyword) -> Any:
    is_type = keyword.arg == "dtype"
    return _name_of(keyword.value).removeprefix("np.") if is_type else _value(keyword.value)


def _name_of(node: ast.expr) -> str:
    return ast.unparse(node).strip("'").replace("numpy.", "np.", 1)
