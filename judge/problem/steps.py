"""Reads Python statements, or a doctest, as the steps of a script."""

import ast
import copy
import re
import textwrap
import warnings
from collections.abc import Iterable, Sequence

from judge.base.channels import MAX_STEPS, Channel
from judge.base.source import definitions_in
from judge.base.syntax import names_used, parse_quietly, top_level_names
from judge.model import Problem, Step

_ROOM_FOR_IMPORTS = 100
# The names that values are shown with, so that a counterexample can be pasted into a case.
_USUAL_IMPORTS = {
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "datetime": "import datetime",
    "Decimal": "from decimal import Decimal",
    "Fraction": "from fractions import Fraction",
}


def read_steps(problem: Problem, text: str) -> tuple[list[Step], tuple[str, ...]]:
    """Also gives a doctest's answer to each step. Raises SyntaxError, with the line in `text`."""
    text = textwrap.dedent(text)
    is_doctest = re.search(r"^\s*>>>", text, re.MULTILINE)
    steps: list[Step] = []
    answers: list[str] = []
    for line, source, answer in _examples(text) if is_doctest else [(0, text, "")]:
        statements = _statements("\n" * line + source)
        steps += [step_for(problem, code, is_expression) for code, is_expression in statements]
        answers += ([""] * len(statements) + [answer])[1:]
    if not 0 < len(steps) <= MAX_STEPS - _ROOM_FOR_IMPORTS:
        raise SyntaxError(
            f"write from 1 to {MAX_STEPS - _ROOM_FOR_IMPORTS} statements", ("", 1, 0, "")
        )
    imports = _imports_for(problem, steps)
    return [*imports, *steps], (*[""] * len(imports), *answers) if is_doctest else ()


def step_for(problem: Problem, code: str, is_expression: bool = True) -> Step:
    watch = Channel.EXCEPTION | (Channel.VALUE if is_expression else 0)
    return Step(code, watch=watch if problem.rules.stdout == "ignore" else watch | Channel.OUTPUT)


def _statements(source: str) -> list[tuple[str, bool]]:
    """The code of each, and whether it is an expression."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
            compile(tree, "<step>", "exec", dont_inherit=True)
    except (ValueError, RecursionError, MemoryError):
        raise SyntaxError("this cannot be read", ("", 1, 0, "")) from None
    found = []
    for node in tree.body:
        is_decorated = getattr(node, "decorator_list", None)
        code = None if is_decorated else ast.get_source_segment(source, node)
        found.append((code or ast.unparse(node), isinstance(node, ast.Expr)))
    return found


def _examples(text: str) -> list[tuple[int, str, str]]:
    import doctest  # It is slow to import.

    try:
        examples = doctest.DocTestParser().get_examples(text)
    except ValueError as error:
        line = re.match(r"line (\d+) of the \w+ for \S+ (.*)", str(error))
        cause = f"this doctest {line[2]}" if line else str(error)
        raise SyntaxError(cause, ("", int(line[1]) if line else 1, 0, "")) from None
    return [
        (one.lineno, one.source, one.want) for one in examples if not one.options.get(doctest.SKIP)
    ]


def _imports_for(problem: Problem, steps: Sequence[Step]) -> list[Step]:
    """A step may use what the reference imports, such as `np`. A student need not import it."""
    tree = parse_quietly(problem.reference_source) or ast.Module([], [])
    own = "\n".join([problem.reference_source, *problem.environment.helpers.values()])
    known = {name: line for name, line in _USUAL_IMPORTS.items() if name not in definitions_in(own)}
    for node in tree.body:
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            alone = copy.copy(node)
            vars(alone)["names"] = [alias]
            known[(alias.asname or alias.name).partition(".")[0]] = ast.unparse(alone)
    wanted = (name for name in names_read(steps) if name not in problem.parameters)
    return [Step(known[name], watch=Channel.EXCEPTION) for name in wanted if name in known]


def names_read(steps: Iterable[Step]) -> list[str]:
    """Those that the steps use before they set them, in order."""
    read: list[str] = []
    own: set[str] = set()
    for step in steps:
        tree = parse_quietly(step.code + "()" * bool(step.arguments)) or ast.Module([], [])
        nodes = list(ast.walk(tree))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        local = {one.id for one in names if isinstance(one.ctx, ast.Store)}
        for node in tree.body:  # `x = x + 1` reads the name before it sets it.
            local -= names_used(node.targets[0]) if isinstance(node, ast.Assign) else set()
        local |= {getattr(node, key, "") for node in nodes for key in ("name", "asname")}
        local |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        loaded = (one.id for one in names if isinstance(one.ctx, ast.Load))
        read += [name for name in loaded if name not in own and name not in local]
        own |= top_level_names(tree).keys()
    return list(dict.fromkeys(read))
