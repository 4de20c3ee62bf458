"""Turns IPython's own lines, and what exporters make of them, into Python."""

import ast
import re
import textwrap
from typing import Any

from judge.base.source import MAX_SOURCE_BYTES
from judge.base.syntax import parse_quietly, syntax_error

SET_ASIDE = "pass  # "
_AROUND_PYTHON = re.compile(r"%%(time|timeit|capture|prun|(write)?file\s.*\.py)\b")
_BEFORE_PYTHON = re.compile(r"^(\s*)%time\s+")
_MAGIC = re.compile(
    r"^(\s*+)([%!?]|[\w, ]+=\s*[%!]|[\w.]+\?+\s*$|(pip|conda|cd|ls|cat|mkdir|run|matplotlib) )"
)
_RUN = re.compile(r"^%run +(?:-i +)?(?:\./)?(\w+)(?:\.py)? *$")
_PYLAB = "import numpy, numpy as np; from numpy import *"
_EXPORTED_CALL = re.compile(
    r"^([ \t]*)(get_ipython\(\)\.\w*magic\(u?['\"](?:time|capture|p?run|pylab|\w*file).*)$",
    re.MULTILINE,
)
_EXPORTED_CELL = re.compile(r"^# In\[[\d *]*\]:.*\n", re.MULTILINE)
_COLAB_REMARK = "# Commented out IPython magic to ensure Python compatibility.\n"
_COLAB_CELL = re.compile(rf"(?<={re.escape(_COLAB_REMARK)})# (%%.*\n)((?:#.*\n?)*)")
_COLAB_LINE = re.compile(r"^# (?=%time |%run |[ \t]+%)", re.MULTILINE)
_MAX_READINGS = 200
_READINGS_AT_FIRST = 10  # This runs as a class is read. The rest is left to a worker.
_PARSING_BUDGET = 2 * MAX_SOURCE_BYTES


def readings_for(lines: list[str]) -> int:
    """Each magic or syntax error costs one more reading of its cell, so their number is bounded."""
    return min(_MAX_READINGS, _PARSING_BUDGET // (sum(map(len, lines)) + 1))


def cell_as_python(text: str) -> list[str]:
    lines = re.split(r"\r\n|\r|\n", text)
    top = next((index for index, line in enumerate(lines) if line.strip()[:1] not in "#"), 0)
    if lines[top].lstrip().startswith("%%"):
        stop = top + 1 if _AROUND_PYTHON.match(lines[top].lstrip()) else len(lines)
        lines[top:stop] = [f"# {line}" for line in lines[top:stop]]
    return as_python(lines)


def as_python(lines: list[str]) -> list[str]:
    """Sets IPython's own lines aside, and keeps every other line in its place."""
    if not syntax_error(lines):
        return lines
    lines = textwrap.dedent("\n".join(lines)).split("\n")
    for _ in range(min(readings_for(lines), _READINGS_AT_FIRST)):
        if not set_magic_aside(lines, syntax_error(lines)):
            break
    return lines


def set_magic_aside(lines: list[str], error: SyntaxError | None) -> bool:
    """Only a line that Python refuses is a magic: `% 2` can continue an expression."""
    number = (error and error.lineno) or 0
    magic = _MAGIC.match(lines[number - 1]) if 0 < number <= len(lines) else None
    if magic is None:
        return False
    line = lines[number - 1]
    timed = _RUN.sub(r"from \1 import *", _BEFORE_PYTHON.sub(r"\1", line))
    timed = _PYLAB if line.startswith("%pylab") else timed
    lines[number - 1] = timed if timed != line else magic[1] + SET_ASIDE + line.strip()
    while line.endswith("\\") and timed == line and number < len(lines):
        line = timed = lines[number]
        lines[number], number = f"# {line}", number + 1
    return True


def without_colab_comments(text: str) -> str:
    """Colab's export comments out a whole cell under `%%time`, and any line that starts with %."""
    if _COLAB_REMARK not in text:
        return text

    def restored(cell: re.Match[str]) -> str:
        body = re.sub(r"(?m)^# ?", "", cell[2]) if _AROUND_PYTHON.match(cell[1]) else cell[2]
        return f"# {cell[1]}{body}"

    return _COLAB_LINE.sub("", _COLAB_CELL.sub(restored, text))


def exported_cells(text: str) -> list[str] | None:
    """The cells of a Jupyter export, if it has put Python into a string, as under `%%time`."""
    if "get_ipython()" not in text or not _EXPORTED_CALL.search(text):
        return None
    first, *cells = _EXPORTED_CELL.split(_EXPORTED_CALL.sub(_as_typed, text))
    cells = [cell.lstrip("\n") for cell in cells]
    return [first, *cells] if re.search(r"(?m)^[^#\s]", first) else cells


def _as_typed(call: re.Match[str]) -> str:
    tree = parse_quietly(call[2])
    parts: Any = getattr(getattr(tree.body[0], "value", None), "args", []) if tree else []
    words = [part.value for part in parts if isinstance(part, ast.Constant)]
    match words:
        case [str(name), str(options), str(body)] if _AROUND_PYTHON.match(f"%%{name} {options}"):
            return f"# %%{name}\n{textwrap.dedent(body)}"
        case [str(), str()] | [str()]:
            return f"{call[1]}%{' '.join(map(str, words))}"
    return call[0]
