"""A Jupyter notebook's code cells as one Python source."""

import json
from collections.abc import Iterable
from typing import Any

from judge.base.files import legible
from judge.base.source import MAX_SOURCE_BYTES, NOT_CODE, functions_defined
from judge.model import Submission
from judge.submission.ipython import cell_as_python, exported_cells, without_colab_comments


def read_notebook(filename: str, data: bytes) -> Submission:
    """Raises ValueError with the cause."""
    try:
        notebook = json.loads(data)
        sheet = notebook if "cells" in notebook else notebook["worksheets"][0]  # Before 2015.
        texts = ((number, _code_of(number, cell)) for number, cell in enumerate(sheet["cells"], 1))
        cells = [(number, text) for number, text in texts if text is not None]
    except (ValueError, RecursionError, LookupError, TypeError):
        raise ValueError("this is not a whole notebook: save it again from Jupyter") from None
    if sum(len(text) + 1 for _, text in cells) > MAX_SOURCE_BYTES:
        raise ValueError(f"its code is over the limit of {MAX_SOURCE_BYTES >> 20} MB")
    return from_cells(filename, cells)


def _code_of(number: int, cell: Any) -> str | None:
    """An answer that was typed into another kind of cell leaves a comment, for the hint."""
    if cell["cell_type"] == "code":
        return "".join(cell["source"] if "source" in cell else cell["input"])
    text = "".join(cell.get("source") or ())[:MAX_SOURCE_BYTES]
    names = functions_defined(text) if "return" in text else []
    kind = "Markdown" if cell["cell_type"] == "markdown" else "raw"
    return (
        f"{NOT_CODE} cell {number}, a {kind} cell, holds {', '.join(names[:20])}" if names else None
    )


def from_cells(filename: str, numbered: Iterable[tuple[int, str]]) -> Submission:
    lines: list[str] = []
    cells = []
    for number, text in numbered:
        cells.append((len(lines) + 1, number))
        lines += cell_as_python(legible(text))
    return Submission(filename, "\n".join(lines) + "\n", cells=tuple(cells))


def read_export(filename: str, text: str) -> Submission:
    if cells := exported_cells(text):
        return from_cells(filename, enumerate(cells, 1))
    return Submission(filename, without_colab_comments(text))
