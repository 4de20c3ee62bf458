"""A hint for a call that was too slow, from the place where it was stopped."""

import ast
import re

from judge.base.syntax import names_used, parse_quietly
from judge.model import CheckedCase

_LARGE_SCRIPT = 1000
_LARGE = "This input is large, so the method is too slow: look for work that is repeated."


def slowness_hint(source: str, checked: CheckedCase) -> str | None:
    """None where the place shows nothing."""
    lines = [frame.line for frame in checked.error.frames]
    nodes = ast.walk(parse_quietly(source) or ast.Module([], []))
    around = [
        one
        for one in nodes
        if isinstance(one, ast.stmt)
        and any(one.lineno <= at <= (one.end_lineno or 0) for at in lines)
    ]
    if any(isinstance(one, ast.While) and _cannot_end(one) for one in around):
        return (
            "It was stopped in a loop that never ends: nothing in the loop changes its condition."
        )
    if around and re.search(r"\b(sleep|wait)\(", ast.unparse(around[-1]).partition("\n")[0]):
        return "It was stopped while it waited. Waiting counts towards the time limit."
    if len(checked.case.script) >= _LARGE_SCRIPT:
        return _LARGE
    if any(isinstance(one, ast.FunctionDef) and one.name in names_used(one) for one in around):
        return (
            "It was stopped in a function that calls itself. If it works out the same result "
            "many times, keep that result."
        )
    if any(isinstance(one, ast.While) for one in around):
        return (
            "It was stopped in a `while` loop. Check that each round brings it nearer to its "
            "end, and that it stops as soon as it can."
        )
    if any(isinstance(one, ast.For) for one in around):
        return (
            "It was stopped in a loop that has too many rounds. Look for a way to stop "
            "early, or to skip work."
        )
    return None


def _cannot_end(loop: ast.While) -> bool:
    """It has no way out, and it does not set, change or pass on anything that its condition
    reads."""
    inside = [node for statement in loop.body for node in ast.walk(statement)]
    if any(isinstance(node, ast.Break | ast.Return | ast.Raise | ast.Yield) for node in inside):
        return False
    acting = (
        one
        for one in inside
        if isinstance(one, ast.Call) or isinstance(getattr(one, "ctx", None), ast.Store | ast.Del)
    )
    calls = {ast.unparse(one.func) for one in ast.walk(loop.test) if isinstance(one, ast.Call)}
    return calls <= {"len", "abs"} and all(
        names_used(loop.test).isdisjoint(names_used(one)) for one in acting
    )
