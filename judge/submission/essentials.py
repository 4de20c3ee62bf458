"""Keeps the part of a notebook that one function needs, so that scratch work is never run."""

import ast
import builtins
import re
import symtable
import warnings
from collections import defaultdict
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
        self.acts = not self.is_code or bool(getattr(node, "decorator_list", []))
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


def _needed(statements: list[_Statement], function: str) -> set[_Statement]:
    binders: defaultdict[str, list[_Statement]] = defaultdict(list)
    readers: defaultdict[str, list[_Statement]] = defaultdict(list)
    for statement in statements:
        for index, words in ((binders, statement.binds), (readers, statement.reads)):
            for name in words:
                index[name].append(statement)

    def users(name: str, seen: set[str]) -> Iterator[_Statement]:
        """Statements that use a name, directly or through the notebook's functions."""
        waiting = [name]
        while waiting:
            if (name := waiting.pop()) not in seen:
                seen.add(name)
                yield from readers[name]
                waiting += [bound for one in readers[name] if one.is_code for bound in one.binds]

    trials = set(users(function, set()))
    kept = {statement for statement in statements if statement.always}
    names, known, followed = [function], {function}, set[str]()
    for name in names:
        found = list(binders[name])
        is_data = not any(one.is_code for one in found) and (found or not hasattr(builtins, name))
        if is_data:  # Other statements may fill it in.
            found += [one for one in users(name, followed) if one.acts and one not in trials]
        for statement in set(found) - kept:
            kept.add(statement)
            names += statement.reads - known
            known |= statement.reads
    return kept
