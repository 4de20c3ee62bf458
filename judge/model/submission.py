"""A student's code, as it is handed to the judge."""

from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple


class Submission(NamedTuple):
    """The code that was taken from an upload for one problem."""

    filename: str
    source: str
    unusable: str = ""  # Why it cannot be run at all.
    path: str = ""
    modules: tuple[tuple[str, str], ...] = ()  # The name and source of each of their own imports.
    cells: tuple[tuple[int, int], ...] = ()  # In a notebook, each cell's first line and number.
    other_answers: tuple[str, ...] = ()  # The names that the assignment's other problems ask for.

    @property
    def cell_texts(self) -> list[str]:
        """A script is one cell."""
        lines, starts = self.source.split("\n"), [first - 1 for first, _ in self.cells] or [0]
        return ["\n".join(lines[start:stop]) for start, stop in pairwise([*starts, len(lines)])]

    def place(self, line: int) -> str:
        return f"{self.filename}, {self.position(line)}"

    def position(self, line: int) -> str:
        index = bisect_right(self.cells, line, key=lambda cell: cell[0]) - 1
        if index < 0:
            return f"line {line}"
        first_line, number = self.cells[index]
        return f"cell {number}, line {line - first_line + 1}"


class Job(NamedTuple):
    """A submission for a worker to judge, and how."""

    suite: str  # Its id. The suite itself is sent to each worker once.
    submission: Submission
    visible_only: bool = False
    own_script: bytes | None = None
    illustrate: bool = False
