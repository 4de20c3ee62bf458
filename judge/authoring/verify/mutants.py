"""Copies of a solution, each with one small mistake in it."""

import ast
import copy
from collections.abc import Iterator
from typing import Any, NamedTuple

from judge.base.syntax import parse_quietly, reached_from
from judge.model import Problem

MAX_MUTANTS = 300
_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.Div: (ast.FloorDiv, ast.Mult),
    ast.FloorDiv: (ast.Div,),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,),
    ast.LShift: (ast.RShift,),
    ast.RShift: (ast.LShift,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
}
_PAIRS = {"min": "max", "any": "all", "argmin": "argmax", "floor": "ceil", "minimum": "maximum"}
_OPPOSITES = _PAIRS | {second: first for first, second in _PAIRS.items()}
_DROPPABLE_CALLS = ("abs", "round", "sorted", "reversed", "sqrt", "set", "int")
_DROPPABLE_METHODS = ("lower", "upper", "casefold", "strip", "lstrip", "rstrip", "copy")
_NOT_BEHAVIOUR = ("annotation", "returns", "decorator_list", "exc", "msg", "format_spec")


class Mutant(NamedTuple):
    """A copy of the reference with one small change."""

    line: int
    change: str
    source: str


def mutants_of(problem: Problem) -> list[Mutant]:
    tree = parse_quietly(problem.reference_source) or ast.Module([], [])
    nodes = [node for root in code_under_test(problem, tree) for node in _walk(root)]
    changes = [(node, new) for node in nodes for new in _replacements(node)]
    mutants = [_mutant(tree, *change) for change in changes[:: len(changes) // MAX_MUTANTS + 1]]
    return sorted({mutant.source: mutant for mutant in mutants}.values())


def code_under_test(problem: Problem, tree: ast.Module) -> list[ast.stmt]:
    """The reference's top-level statements that an answer can depend on."""
    if problem.rules.runs_programs or problem.rules.reads_variables or not problem.rules.runs_steps:
        return tree.body
    tables = [node for node in tree.body if isinstance(node, ast.Assign | ast.AnnAssign)]
    return [*reached_from(tree, *problem.environment.names), *tables]


def _walk(node: ast.AST) -> Iterator[Any]:
    yield node
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in _NOT_BEHAVIOUR:
                yield from _walk(child)


def _mutant(tree: ast.Module, node: Any, new: ast.AST) -> Mutant:
    # deepcopy takes a memo's entry for the copy of that object.
    source = ast.unparse(copy.deepcopy(tree, {id(node): new}))
    before, after = (ast.unparse(one).partition("\n")[0][:70] for one in (node, new))
    context = f" (column {node.col_offset + 1})" if isinstance(node, ast.Constant) else ""
    return Mutant(node.lineno, f"`{before}` → `{after}`{context}", source)


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _replacements(node: ast.AST) -> list[ast.AST]:
    match node:
        case ast.Compare(ops=signs):
            return [
                _with(node, ops=[*signs[:at], other(), *signs[at + 1 :]])
                for at, sign in enumerate(signs)
                for other in _OPERATORS[type(sign)]
            ]
        case ast.BinOp(op=sign) | ast.AugAssign(op=sign):
            return [_with(node, op=other()) for other in _OPERATORS.get(type(sign), ())]
        case ast.BoolOp(op=sign, values=parts):
            return [_with(node, op=_OPERATORS[type(sign)][0]()), *parts]
        case ast.UnaryOp(op=ast.Not() | ast.USub(), operand=operand):
            return [operand]
        case ast.Constant(value=bool(value)):
            return [ast.Constant(not value)]
        case ast.Constant(value=int(value) | float(value)):
            return [ast.parse(repr(value + step), mode="eval").body for step in (1, -1)]
        case ast.If() | ast.IfExp():
            return [_with(node, test=ast.Constant(truth)) for truth in (False, True)]
        case ast.Break():
            return [ast.Continue()]
        case ast.Continue():
            return [ast.Break()]
        case ast.Expr(value=ast.Call()):
            return [ast.Pass()]
        case ast.Call():
            return _other_calls(node)
    return []


def _other_calls(call: ast.Call) -> list[ast.AST]:
    name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
    plain = [argument for argument in call.args if not isinstance(argument, ast.Starred)]
    others: list[ast.AST] = []
    if name in _OPPOSITES:
        opposite = _with(call.func, id=_OPPOSITES[name], attr=_OPPOSITES[name])
        others.append(_with(call, func=opposite))
    if name in ("min", "max") and len(plain) > 1:
        others += plain
    if (
        name in ("min", "max")
        and len(plain) == 1
        and any(one.arg == "key" for one in call.keywords)
    ):
        backwards = ast.parse(f"list({ast.unparse(plain[0])})[::-1]", mode="eval").body
        others.append(_with(call, args=[backwards]))  # The last of equals wins.
    if name in _DROPPABLE_CALLS:
        others += plain[:1]
    if name in _DROPPABLE_METHODS and isinstance(call.func, ast.Attribute):
        others.append(call.func.value)
    return others
