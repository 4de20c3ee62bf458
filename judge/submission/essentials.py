"""Keeps the part of a notebook that one function needs, so that scratch work is never run."""

import ast
import builtins
import re
import symtable
import warnings
from collections.abc import Iterator
from itertools import pairwise

from judge.source import parse_quietly
from judge.submission.model import Submission

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class _Statement:
    def __init__(self, node: ast.stmt, offset: int) -> None:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        self.lines = range(offset + first - 1, offset + (node.end_lineno or first))
        self.is_code = isinstance(node, (*_DEFINITIONS, ast.Import, ast.ImportFrom))
        self.is_decorated = bool(getattr(node, "decorator_list", []))
        self.binds: set[str] = set()
        self.reads: set[str] = set()
        try:
            text = ast.unparse(node)
            with warnings.catch_warnings(action="ignore"):
                self._note(symtable.symtable(text, "cell", "exec"), top=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            text = ""
        self.always = text.endswith("import *") or "setrecursionlimit(" in text[:40]
        if isinstance(node, ast.Assign):
            self.binds |= {re.split(r"\W", ast.unparse(target))[0] for target in node.targets}

    def _note(self, table: symtable.SymbolTable, *, top: bool) -> None:
        for symbol in table.get_symbols():
            if top and (symbol.is_assigned() or symbol.is_imported()):
                self.binds.add(symbol.get_name())
            if (symbol.is_referenced() and top) or (symbol.is_global() and not top):
                self.reads.add(symbol.get_name())
        for child in table.get_children():
            self._note(child, top=False)


def essential_source(notebook: Submission, function: str) -> str:
    """Other lines are left blank, so that line numbers still hold."""
    lines = notebook.source.split("\n")
    starts = [first_line - 1 for first_line, _ in notebook.cells]
    statements: list[_Statement] = []
    broken = range(0)
    for start, stop in pairwise([*starts, len(lines)]):
        text = "\n".join(lines[start:stop])
        if tree := parse_quietly(text):
            statements += [_Statement(node, start) for node in tree.body]
        elif re.search(rf"\bdef\s+{function}\b", text):
            broken = range(start, stop)
    if any(function in statement.binds for statement in statements):
        kept = {line for statement in _needed(statements, function) for line in statement.lines}
    else:  # Enough to show the syntax error, or to find a misspelled name.
        code = [line for statement in statements if statement.is_code for line in statement.lines]
        kept = set(broken or code)
    return "\n".join(line if index in kept else "" for index, line in enumerate(lines))


def _needed(statements: list[_Statement], function: str) -> Iterator[_Statement]:
    uses: dict[str, set[str]] = {}
    code: set[str] = set()
    for statement in statements:
        for name in statement.binds if statement.is_code else ():
            uses.setdefault(name, set()).update(statement.reads)
            code.add(name)
    code |= vars(builtins).keys() - {name for one in statements for name in one.binds}
    waiting = {statement: _reach(statement.reads, uses) for statement in statements}
    names = {function}
    while fresh := [
        statement
        for statement, reach in waiting.items()
        if statement.always
        or statement.binds & names
        # It may fill in a table that the function reads. Trying the function out does not count.
        or (
            (statement.is_decorated or not statement.is_code)
            and function not in reach
            and not (reach & names) <= code
        )
    ]:
        for statement in fresh:
            del waiting[statement]
            names |= statement.reads
            yield statement


def _reach(names: set[str], uses: dict[str, set[str]]) -> set[str]:
    reached, waiting = set(names), list(names)
    for name in waiting:
        waiting += uses.get(name, set()) - reached
        reached |= uses.get(name, set())
    return reached
