"""Splits a script or a notebook into its top-level statements, even if some are not Python."""

import ast
import re
from typing import NamedTuple

from judge.base.syntax import parse_quietly, syntax_error
from judge.model import Submission
from judge.submission.ipython import as_python, readings_for, set_magic_aside
from judge.submission.statement import Statement

_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_CELL_MARK = re.compile(r"\n(?=# (?:In\[|%%))")


class Broken(NamedTuple):
    """A statement with a syntax error."""

    lines: range  # Counted from 0.
    text: str
    message: str


class Outline:
    """A submission's top-level statements, and those that have syntax errors."""

    def __init__(self, submission: Submission) -> None:
        self.lines: list[str] = []  # With IPython's own lines set aside.
        self.statements: list[Statement] = []
        self.broken: list[Broken] = []
        for text in submission.cell_texts:
            tree = parse_quietly(text)
            # An export marks its cells, and an error in one must not spread to the next.
            for cell in [text] if tree else _CELL_MARK.split(text):
                self._add_cell(cell, tree or parse_quietly(cell))
        self.broken.sort(key=lambda broken: broken.lines.start)

    def source_of(self, statements: list[Statement]) -> str:
        """Other lines are left blank, so that line numbers still hold."""
        kept = {line for statement in statements for line in statement.lines}
        return "\n".join(line if at in kept else "" for at, line in enumerate(self.lines))

    def _add_cell(self, text: str, tree: ast.Module | None) -> None:
        cell, offset = text.split("\n"), len(self.lines)
        if tree:
            self.lines += cell
        else:
            is_marked = _CELL_MARK.match(f"\n{text}")  # The mark would keep it from being dedented.
            self.lines += [cell[0], *as_python(cell[1:])] if is_marked else as_python(cell)
            tree = self._readable_part(offset)
        for node in tree.body:
            statement = Statement(node, offset)
            if statement.syntax_error:
                self._add_broken(statement.lines, statement.syntax_error)
            else:
                self.statements.append(statement)

    def _readable_part(self, offset: int) -> ast.Module:
        cell = self.lines[offset:]
        for _ in range(readings_for(cell)):
            error = syntax_error(cell)
            if not error or not 0 < (number := error.lineno or 0) <= len(cell):
                break
            if set_magic_aside(cell, error):
                self.lines[offset:] = [new or old for new, old in zip(cell, self.lines[offset:])]
                continue
            tops = [at for at, line in enumerate(cell) if _STATEMENT.match(line)]
            # A missing block is reported on the line after the one that needed it.
            ends_before = number - error.msg.startswith("expected an indented block")
            first = max((at for at in tops if at < ends_before), default=0)
            after = min((at for at in tops if at >= ends_before), default=len(cell))
            cell[first:after] = [""] * (after - first)
            self._add_broken(range(offset + first, offset + after), error.msg)
        tree = parse_quietly("\n".join(cell))
        if tree is None:
            self._add_broken(range(offset, len(self.lines)), "invalid syntax")
        return tree or ast.Module([], [])

    def _add_broken(self, lines: range, message: str) -> None:
        text = "\n".join(self.lines[lines.start : lines.stop])
        self.broken.append(Broken(lines, text, message))
