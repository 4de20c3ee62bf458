"""A student's code, as it is handed to the judge."""

from bisect import bisect_right
from typing import NamedTuple


class Submission(NamedTuple):
    filename: str
    source: str
    unusable: str = ""  # Why it cannot be run at all.
    path: str = ""
    modules: tuple[tuple[str, str], ...] = ()  # The name and source of each of their own imports.
    cells: tuple[tuple[int, int], ...] = ()  # In a notebook, each cell's first line and number.

    def place(self, line: int) -> str:
        index = bisect_right(self.cells, line, key=lambda cell: cell[0]) - 1
        if index < 0:
            return f"{self.filename}, line {line}"
        first_line, number = self.cells[index]
        return f"{self.filename}, cell {number}, line {line - first_line + 1}"
