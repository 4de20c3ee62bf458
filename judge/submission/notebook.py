"""A Jupyter notebook's code cells as one Python source."""

import json
from collections.abc import Iterable

from judge.base.files import legible
from judge.base.source import MAX_SOURCE_BYTES
from judge.model import Submission
from judge.submission.ipython import cell_as_python, exported_cells, without_colab_comments


def read_notebook(filename: str, data: bytes) -> Submission:
    """Raises ValueError with the cause."""
    try:
        notebook = json.loads(data)
        sheet = notebook if "cells" in notebook else notebook["worksheets"][0]  # Before 2015.
        cells = [
            (number, "".join(cell["source"] if "source" in cell else cell["input"]))
            for number, cell in enumerate(sheet["cells"], 1)
            if cell["cell_type"] == "code"
        ]
    except (ValueError, RecursionError, LookupError, TypeError):
        raise ValueError("this is not a whole notebook: save it again from Jupyter") from None
    if sum(len(text) + 1 for _, text in cells) > MAX_SOURCE_BYTES:
        raise ValueError(f"its code is over the limit of {MAX_SOURCE_BYTES >> 20} MB")
    return from_cells(filename, cells)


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
