"""Hints for common slips. One is given only if mending that slip mends the failing cases."""

import ast
import copy
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from judge.base.syntax import parse_quietly, top_level_names
from judge.checking.checks import Checks
from judge.checking.loop import SuiteRun
from judge.model import Case, Program, Submission

_MAX_SOURCE, _MAX_TRIES, _MAX_CASES = 30_000, 6, 40
_IN_PLACE = ("sort", "reverse", "append", "extend", "insert", "remove", "add", "update")
_LOOPS = (ast.For, ast.While)
EARLY_RETURN = (
    "A `return` is inside the loop, so the loop stops too soon. Move it to after the loop."
)
_RESET = (
    "A variable is set back to its starting value in every round. Set it once, before the loop."
)
_GIVES_NONE = (
    "Methods such as `sort` and `append` change the list and give None. Do not use their result."
)
_LOST_RESULT = (
    "The result of a call to your own function is dropped. Put `return` before that call."
)
_CHANGED_IN_LOOP = (
    "Items are removed from a list while a loop goes over it, so some are skipped. Loop "
    "over a copy."
)
_IS = "`is` asks whether two things are the same object. Use `==` to compare their values."


class _Repair(NamedTuple):
    hint: str
    old: ast.AST | list[Any]  # A node, or a block of statements.
    new: ast.AST | list[Any]


def slip_hint(
    checks: Checks, program: Program, submission: Submission, cases: Sequence[Case]
) -> str | None:
    """`cases` are those that the student may see, with the failing ones first."""
    is_small = len(program.source or program.main) <= _MAX_SOURCE
    if not (tree := parse_quietly(program.source or program.main) if is_small else None):
        return None
    repairs = (*_replaced_names(tree, submission), *_repairs(tree))
    for hint, old, new in islice(repairs, _MAX_TRIES):
        # deepcopy takes a memo's entry for the copy of that object.
        text = ast.unparse(copy.deepcopy(tree, {id(old): new}))
        mended = program._replace(
            source=program.source and text, main=program.main and text, vital_line=0
        )
        if (
            not SuiteRun(checks, checks.runner(mended), is_a_trial=True)
            .run(cases[:_MAX_CASES], to_first_failure=True)
            .failures
        ):
            return hint
    return None


def _replaced_names(tree: ast.Module, submission: Submission) -> Iterator[_Repair]:
    """A later statement, often a later cell, that gives a new meaning to a name."""
    earlier: set[str] = set()
    for statement in tree.body:
        names = top_level_names(ast.Module([statement], [])).keys()
        if (again := names & earlier) and not isinstance(statement, ast.Import | ast.ImportFrom):
            place = submission.position(statement.lineno)
            hint = (
                f"`{min(again)}` is set again at {place}, and the judge uses that last "
                "version. Without it, this case passes."
            )
            yield _Repair(hint, statement, ast.Pass())
        earlier |= names


def _repairs(tree: ast.Module) -> Iterator[_Repair]:
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    for node in ast.walk(tree):
        for block in (getattr(node, key, None) for key in ("body", "orelse")):
            for at, loop in enumerate(block) if isinstance(block, list) else ():
                if isinstance(loop, _LOOPS) and block:
                    yield from (
                        _Repair(hint, block, [*block[:at], *new, *block[at + 1 :]])
                        for hint, new in _of_a_loop(loop)
                    )
        match node:
            case ast.Assign([ast.Name()], ast.Call(ast.Attribute(_, method)) as call) if (
                method in _IN_PLACE
            ):
                yield _Repair(_GIVES_NONE, node, ast.Expr(call))
            case ast.Return(ast.Call(ast.Attribute(owner, method)) as call) if method in _IN_PLACE:
                yield _Repair(_GIVES_NONE, node, ast.Return(ast.BoolOp(ast.Or(), [call, owner])))
            case ast.Expr(ast.Call(ast.Name(name)) as call) if (
                name in own and node not in tree.body
            ):
                yield _Repair(_LOST_RESULT, node, ast.Return(call))
            case ast.Compare(left, [ast.Is() | ast.IsNot() as sign], [right]) if ast.unparse(
                right
            ) not in ("None", "True", "False"):
                equality = ast.Eq() if isinstance(sign, ast.Is) else ast.NotEq()
                yield _Repair(_IS, node, ast.Compare(left, [equality], [right]))


def _of_a_loop(loop: ast.For | ast.While) -> Iterator[tuple[str, list[ast.stmt]]]:
    """Statements to put in the loop's place."""

    def changed(node: Any, **fields: Any) -> Any:
        other = copy.copy(node)
        vars(other).update(fields)
        return other

    *rest, last = loop.body
    if isinstance(last, ast.Return) and rest:
        yield EARLY_RETURN, [changed(loop, body=rest), last]
    if isinstance(last, ast.If) and [type(one) for one in last.orelse] == [ast.Return]:
        yield EARLY_RETURN, [changed(loop, body=[*rest, changed(last, orelse=[])]), *last.orelse]
    first, *later = loop.body
    if (
        isinstance(first, ast.Assign)
        and later
        and ast.unparse(first.value) in ("0", "1", "[]", "{}", "''")
    ):
        yield _RESET, [first, changed(loop, body=later)]
    if isinstance(loop, ast.For) and isinstance(loop.iter, ast.Name):
        name, text = loop.iter.id, ast.unparse(loop)
        if any(f"{name}.{method}(" in text for method in ("remove", "pop")):
            yield (
                _CHANGED_IN_LOOP,
                [changed(loop, iter=ast.parse(f"list({name})", mode="eval").body)],
            )
