"""Keeps the part of a notebook that one function needs, so that scratch work is never run."""

import ast
import builtins
import re
import symtable
import warnings
from collections import defaultdict
from collections.abc import Iterator

from judge.submission.model import Submission
from judge.submission.notebook import readable_cells

_CODE = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_NUMBER = re.compile(r"(?:[-+*/ ()\d.e_]|float\('-?inf'\)|\w+\.(?:inf|pi))+")


class _Statement:
    def __init__(self, node: ast.stmt, offset: int) -> None:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        self.lines = range(offset + first - 1, offset + (node.end_lineno or first))
        self.is_code = isinstance(node, _CODE)
        self.acts = not self.is_code or bool(getattr(node, "decorator_list", []))
        self.binds: set[str] = set()
        self.reads: set[str] = set()
        self.rebinds: set[str] = set()  # Through `global`, when it is called.
        try:
            text = ast.unparse(node)
            with warnings.catch_warnings(action="ignore"):
                self._note(symtable.symtable(text, "cell", "exec"), top=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            text = ""
        self.always = text.endswith("import *") or "setrecursionlimit(" in text[:40]
        self.is_number = isinstance(node, ast.Assign) and bool(
            _NUMBER.fullmatch(text.partition(" = ")[2])
        )
        self.alters: set[str] = set()  # As in `table[0] = 1`.
        for target in node.targets if isinstance(node, ast.Assign) and text else ():
            self.alters |= {re.split(r"\W", ast.unparse(target))[0]} - self.binds

    def _note(self, table: symtable.SymbolTable, *, top: bool) -> None:
        for symbol in table.get_symbols():
            if (top or symbol.is_global()) and (symbol.is_assigned() or symbol.is_imported()):
                (self.binds if top else self.rebinds).add(symbol.get_name())
            if (symbol.is_referenced() and top) or (symbol.is_global() and not top):
                self.reads.add(symbol.get_name())
        for child in table.get_children():
            self._note(child, top=False)


def essential_source(notebook: Submission, function: str) -> tuple[str, str | None]:
    """Other lines are left blank, so that line numbers still hold. Also gives any remark."""
    lines = notebook.source.split("\n")
    statements: list[_Statement] = []
    broken = range(0)
    for start, tree, unreadable in readable_cells(notebook):
        statements += [_Statement(node, start) for node in tree.body]
        for span in unreadable:
            if re.search(rf"\bdef\s+{function}\b", "\n".join(lines[span.start : span.stop])):
                broken = span
    defining = [statement for statement in statements if function in statement.binds]
    remark = None
    if defining:
        needed = _needed(statements, function, defining[-1])
        kept = {line for statement in needed for line in statement.lines}
        if broken and broken.start > defining[-1].lines.start:
            place = notebook.place(broken.start + 1)
            remark = f"{place} has a syntax error, so an earlier {function} was judged."
    else:  # Enough to show the syntax error, or to find a misspelled name.
        code = [line for statement in statements if statement.is_code for line in statement.lines]
        kept = set(broken or code)
    return "\n".join(line if index in kept else "" for index, line in enumerate(lines)), remark


def _needed(statements: list[_Statement], function: str, last: _Statement) -> set[_Statement]:
    binders: defaultdict[str, list[_Statement]] = defaultdict(list)
    readers: defaultdict[str, list[_Statement]] = defaultdict(list)
    for statement in statements:
        for name in statement.binds | statement.alters:
            binders[name].append(statement)
        for name in statement.reads:
            readers[name].append(statement)
    rebound = {name for statement in statements for name in statement.rebinds}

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
        found = binders[name]
        if any(one.is_code for one in found) or hasattr(builtins, name):
            # A later `sum = 0` is scratch work that happens to take the name.
            later = {one for one in found if one.lines.start > last.lines.start}
            found = [one for one in found if one.is_code or one not in later or name in one.alters]
        elif name in rebound or not all(one.is_number for one in found):
            found = found + [one for one in users(name, followed) if one.acts and one not in trials]
        for statement in set(found) - kept:
            kept.add(statement)
            names += statement.reads - known
            known |= statement.reads
    return kept
