"""A Jupyter notebook's code cells as one Python source."""

import ast
import json
import re
import textwrap
import warnings
from collections.abc import Iterator
from itertools import pairwise

from judge.source import MAX_SOURCE_BYTES, parse_quietly
from judge.submission.model import Submission

_AROUND_PYTHON = re.compile(r"%%(time|timeit|capture|prun|(write)?file\s.*\.py)\b")
_BEFORE_PYTHON = re.compile(r"^(\s*)%time\s+")
_MAGIC = re.compile(r"^(\s*)([%!?]|[\w, ]+=\s*[%!]|[\w.]+\?+\s*$|(pip|conda|cd|ls) )")
_RUN = re.compile(r"^%run +(?:-i +)?(?:\./)?(\w+)(?:\.py)? *$")
_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_MAX_MAGICS_IN_A_CELL = 50
_PARSING_BUDGET = 2 * MAX_SOURCE_BYTES  # Each magic costs one more reading of its cell.


def read_notebook(filename: str, data: bytes) -> Submission:
    """Raises ValueError with the cause."""
    lines: list[str] = []
    cells = []
    for number, text in _code_cells(data):
        cells.append((len(lines) + 1, number))
        lines += _as_python(re.split(r"\r\n|\r|\n", text))
    return Submission(filename, "\n".join(lines) + "\n", cells=tuple(cells))


def readable_cells(notebook: Submission) -> Iterator[tuple[int, ast.Module, list[range]]]:
    """Each cell's offset, its statements, and the lines of those that have a syntax error."""
    lines = notebook.source.split("\n")
    for start, stop in pairwise([*(first - 1 for first, _ in notebook.cells), len(lines)]):
        cell, unreadable = lines[start:stop], []
        for _ in range(_readings_for(cell)):
            if not 0 < (number := _error_line(cell)) <= len(cell):
                break
            tops = [at for at, line in enumerate(cell) if _STATEMENT.match(line)]
            first = max((at for at in tops if at < number), default=0)
            after = min((at for at in tops if at >= number), default=len(cell))
            cell[first:after] = [""] * (after - first)
            unreadable.append(range(start + first, start + after))
        tree = parse_quietly("\n".join(cell))
        yield start, tree or ast.Module([], []), unreadable if tree else [range(start, stop)]


def _readings_for(lines: list[str]) -> int:
    return min(_MAX_MAGICS_IN_A_CELL, _PARSING_BUDGET // (sum(map(len, lines)) + 1))


def _code_cells(data: bytes) -> list[tuple[int, str]]:
    try:
        cells = [
            (number, "".join(cell["source"]).encode(errors="backslashreplace").decode())
            for number, cell in enumerate(json.loads(data)["cells"], 1)
            if cell["cell_type"] == "code"
        ]
    except (ValueError, RecursionError, KeyError, TypeError):
        raise ValueError("this is not a whole notebook: save it again from Jupyter") from None
    if sum(len(text) + 1 for _, text in cells) > MAX_SOURCE_BYTES:
        raise ValueError(f"its code is over the limit of {MAX_SOURCE_BYTES >> 20} MB")
    return cells


def _as_python(lines: list[str]) -> list[str]:
    """Sets IPython's own lines aside, and keeps every other line in its place."""
    top = next((index for index, line in enumerate(lines) if line.strip()[:1] not in "#"), 0)
    if lines[top].lstrip().startswith("%%"):
        stop = top + 1 if _AROUND_PYTHON.match(lines[top].lstrip()) else len(lines)
        lines[top:stop] = [f"# {line}" for line in lines[top:stop]]
    if _error_line(lines):
        lines = textwrap.dedent("\n".join(lines)).split("\n")
    # Only a line that Python refuses is a magic: `% 2` can continue an expression.
    for _ in range(_readings_for(lines)):
        number = _error_line(lines)
        magic = _MAGIC.match(lines[number - 1]) if 0 < number <= len(lines) else None
        if magic is None:
            break
        line = lines[number - 1]
        timed = _RUN.sub(r"from \1 import *", _BEFORE_PYTHON.sub(r"\1", line))
        lines[number - 1] = timed if timed != line else f"{magic[1]}pass  # {line.strip()}"
        while line.endswith("\\") and timed == line and number < len(lines):
            line = timed = lines[number]
            lines[number], number = f"# {line}", number + 1
    return lines


def _error_line(lines: list[str]) -> int:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse("\n".join(lines))
    except SyntaxError as error:
        return error.lineno or 0
    except (ValueError, RecursionError, MemoryError):
        pass
    return 0
