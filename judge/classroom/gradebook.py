"""Fills one column of a Canvas or Moodle export, and leaves every other cell as it was."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, NoReturn

from judge.errors import InputError
from judge.files import read_whole
from judge.graded import Handin

_MAX_MEGABYTES = 50
_HEADER_WITHIN = 10  # Rows.
_CANVAS_LOGINS = ("sis user id", "sis login id", "integration id")
_CANVAS_ASSIGNMENT = re.compile(r".*\(\d+\)")
_MOODLE_PERSON = re.compile(r"\D+?(\d+)")
_EXCUSED = "EX"
_BOM = "\ufeff"


class Filled(NamedTuple):
    data: bytes
    cells: int
    not_in_gradebook: list[str]
    without_work: list[str]


class Gradebook:
    """Raises InputError at once for an export that cannot be filled."""

    def __init__(
        self, path: str, column: str | None, points: float | None, titles: Sequence[str]
    ) -> None:
        self._path = path
        # Bytes that are not UTF-8 pass through unchanged.
        text = read_whole(path, max_megabytes=_MAX_MEGABYTES).decode(errors="surrogateescape")
        if "\0" in text:
            self._refuse("this is not CSV text: save it as `CSV UTF-8`")
        self._mark = _BOM if text.startswith(_BOM) else ""
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._find_table(text.removeprefix(_BOM))
        self._column = self._choose_column(column, titles)
        self.heading = self._rows[self._top][self._column]
        self._points, self._decimal = self._find_points(points)

    def fill(self, scores: Mapping[Handin, float | None], out_of: float) -> Filled:
        """A score of None leaves its cell alone."""
        by_id = {handin.id or handin.student: handin for handin in scores}
        matched, without_work, count = set(), [], 0
        for row, ids, name in self._people():
            handin = next((by_id[one] for one in ids if one in by_id), None)
            if handin is None:
                without_work.append(name)
                continue
            matched.add(handin)
            row += [""] * (self._column + 1 - len(row))
            if (score := scores[handin]) is not None and row[
                self._column
            ].strip().upper() != _EXCUSED:
                points = f"{score / out_of * self._points:.2f}"
                row[self._column] = points.replace(".", self._decimal)
                count += 1
        text = io.StringIO()
        csv.writer(text, delimiter=self._delimiter, lineterminator=self._newline).writerows(
            self._rows
        )
        data = (self._mark + text.getvalue()).encode(errors="surrogateescape")
        missing = [
            f"{one.student} ({one.id})".removesuffix(" ()") for one in scores if one not in matched
        ]
        return Filled(data, count, missing, without_work)

    def _find_table(self, text: str) -> None:
        for self._delimiter in ",;\t":
            try:
                self._rows = list(
                    csv.reader(io.StringIO(text, newline=""), delimiter=self._delimiter)
                )
            except csv.Error as error:
                self._refuse(f"this is not a CSV file ({error})")
            for self._top, row in enumerate(self._rows[:_HEADER_WITHIN]):
                self._names = [" ".join(cell.split()).lower() for cell in row]
                self._is_canvas = {"student", "id"} <= set(self._names)
                if self._is_canvas or self._looks_like_moodle():
                    return
        self._refuse(
            "this is neither a Canvas export, with the columns Student and ID, "
            "nor a Moodle grading worksheet, with Identifier and Grade"
        )

    def _looks_like_moodle(self) -> bool:
        """Its headings are in the site's language, but it always starts `Participant 123`."""
        people = [row[0].strip() for row in self._body() if row[0].strip()]
        labels = {re.sub(r"\d+$", "", cell) for cell in people}
        regular = len(labels) == 1 and all(map(_MOODLE_PERSON.fullmatch, people))
        return "identifier" in self._names or (regular and len(list(filter(None, self._names))) > 3)

    def _body(self) -> list[list[str]]:
        return [row for row in self._rows[self._top + 1 :] if any(cell.strip() for cell in row)]

    def _people(self) -> list[tuple[list[str], list[str], str]]:
        """Each person's row, the ids that it may be matched by, and their name."""
        if self._is_canvas:
            columns = [
                self._names.index(one) for one in ("id", *_CANVAS_LOGINS) if one in self._names
            ]
            name, rows = self._names.index("student"), self._body()
            people = [(row, [_cell(row, at) for at in columns], _cell(row, name)) for row in rows]
            return [person for person in people if person[1][0]]
        column = self._names.index("identifier") if "identifier" in self._names else 0
        found = [(row, re.search(r"\d+$", _cell(row, column))) for row in self._body()]
        return [
            (row, [one[0]], f"{_cell(row, column + 1)} ({one[0]})") for row, one in found if one
        ]

    def _choose_column(self, asked: str | None, titles: Sequence[str]) -> int:
        names = self._names
        if self._is_canvas:
            choices = [at for at, name in enumerate(names) if _CANVAS_ASSIGNMENT.fullmatch(name)]
            after = names.index("section") + 1 if "section" in names else len(names)
            choices = choices or [at for at in range(after, len(names)) if names[at]]
        elif "grade" in names:
            choices = [names.index("grade")]
        else:  # The grade comes just before the maximum, which is the same number in every row.
            pairs = pairwise(range(len(names)))
            choices = [at for at, following in pairs if self._constant_number(following)][-1:]
        if asked or len(choices) > 1:
            wanted = {_simplified(one) for one in ([asked] if asked else titles)}
            named = [
                at
                for at, name in enumerate(names)
                if wanted & {_simplified(name), _simplified(re.sub(r"\(\d+\)$", "", name))}
            ]
            if len(named) == 1:
                return named[0]
        if asked or len(choices) != 1:
            headings = "; ".join(self._rows[self._top][at] for at in choices or range(len(names)))
            self._refuse(f"say which column to fill with --column. It has: {headings}")
        return choices[0]

    def _constant_number(self, column: int) -> bool:
        cells = {_cell(row, column) for row in self._body()}
        return len(cells) == 1 and bool(_number(cells.pop()))

    def _find_points(self, given: float | None) -> tuple[float, str]:
        if self._is_canvas:
            rows = [row for row in self._body() if "points possible" in " ".join(row[:2]).lower()]
            cells = {_cell(row, self._column) for row in rows}
        else:
            named = "maximum grade" in self._names
            column = self._names.index("maximum grade") if named else self._column + 1
            cells = {_cell(row, column) for row, _, _ in self._people()}
        numbers = {_number(cell) for cell in cells}
        points = given or (numbers.pop() if len(numbers) == 1 else None)
        if not points:
            self._refuse(
                f"this does not say what `{self.heading}` is out of: give it with --points"
            )
        return points, "," if any(re.search(r",\d*$", cell) for cell in cells) else "."

    def _refuse(self, reason: str) -> NoReturn:
        raise InputError(f"{self._path}: {reason}")


def _cell(row: list[str], column: int) -> str:
    return row[column].strip() if column < len(row) else ""


def _number(text: str) -> float | None:
    """As Canvas reads it: the last comma or dot is the decimal point."""
    found = re.fullmatch(r"([\d.,\s]*?)(?:[.,](\d*))?", text)
    digits = re.sub(r"\D", "", found[1]) if found else ""
    return float(f"{digits}.{found[2] or 0}") if found and digits else None


def _simplified(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()
