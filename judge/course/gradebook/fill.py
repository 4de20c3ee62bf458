"""Fills one column of a Canvas or Moodle export, and leaves every other cell as it was."""

import re
from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from judge.base.errors import InputError
from judge.course.gradebook.matching import GradebookRow, match_uploads, with_groups
from judge.course.tables import Table, cell, readings_of
from judge.model import Standing
from judge.problem.guess import simplified
from judge.uploads.collect import Upload
from judge.uploads.names import MOODLE

_CANVAS_IDS = ("id", "sis user id", "sis login id", "integration id")
_CANVAS_NAMES = ("student", "lastname", "firstname")
_MOODLE_NAME = 1  # Columns after the identifier.
_CANVAS_NUMBER = re.compile(r"\(\d+\)$")
_MOODLE_PERSON = re.compile(r"(\D+)(\d+)")
_EXCUSED = "EX"


class Filled(NamedTuple):
    """A gradebook with grades in it, and what staff should know about the filling."""

    data: bytes
    cells: int
    replaced: list[str]
    not_in_gradebook: list[str]
    without_work: list[str]
    perhaps_groups: list[str]


class Gradebook:
    """Raises InputError at once for an export that cannot be filled."""

    def __init__(
        self, path: str, column: str | None, points: float | None, titles: Sequence[str]
    ) -> None:
        self._path = path
        tables = readings_of(path, any_encoding=True)
        table = next((one for one in tables if _is_canvas(one) or _is_moodle(one)), None)
        if table is None:
            self._refuse(
                "this is neither a Canvas export, with the columns Student and ID, "
                "nor a Moodle grading worksheet, with Identifier and Grade"
            )
        self._table = table
        self._people = _canvas_people(table) if _is_canvas(table) else _moodle_people(table)
        self._column = self._choose_column(column, titles)
        self.heading = table.rows[table.top][self._column].strip()
        self._points, self._decimal_sign = self._find_points(points)

    def match(self, uploads: Sequence[Upload], groups: str | None) -> None:
        """Decides whose work each upload is. `groups` is the path of a table of groups."""
        people, is_moodle = self._people, not _is_canvas(self._table)
        if groups:
            people = with_groups(people, groups)
        elif (column := self._group_column(uploads)) is not None:
            people = [person._replace(group=cell(person.row, column)) for person in people]
        self._uploads = uploads
        self._matches = match_uploads(people, uploads, self._path, is_moodle=is_moodle)

    def fill(self, standings: Sequence[Standing]) -> Filled:
        """A total that is not known leaves its cell alone."""
        by_key = {standing.person.key: standing for standing in standings}
        without_work, replaced, cells = [], [], 0
        for (row, _, name, _), upload in zip(self._people, self._matches.uploads):
            if upload is None:
                without_work.append(name)
                continue
            points = self._cell_for(by_key[upload.key])
            if points and cell(row, self._column).upper() != _EXCUSED:
                row += [""] * (self._column + 1 - len(row))
                if (old := cell(row, self._column)) and _number(old) != _number(points):
                    replaced.append(f"{name}: {old} → {points}")
                row[self._column] = points.replace(".", self._decimal_sign)
                cells += 1
        matched = {upload.key for upload in self._matches.uploads if upload}
        missing = [_label(one) for one in self._uploads if one.key not in matched]
        groups = [_label(one) for one in self._matches.strangers if without_work]
        return Filled(self._table.to_bytes(), cells, replaced, missing, without_work, groups)

    def _cell_for(self, standing: Standing) -> str:
        if standing.total is None:
            return _EXCUSED * (standing.is_excused and _is_canvas(self._table))
        return f"{standing.total / standing.assignment.max_total * self._points:.2f}"

    def _group_column(self, uploads: Sequence[Upload]) -> int | None:
        """By its heading or, in another language, as the one that has the uploads' names."""
        names = self._table.names
        if "group" in names:
            return names.index("group")
        handed_in = {simplified(upload.student) for upload in uploads if upload.platform == MOODLE}
        for at in range(_MOODLE_NAME + 1, len(names)) if not _is_canvas(self._table) else ():
            if handed_in & {simplified(cell(person.row, at)) for person in self._people} - {""}:
                return at
        return None

    def _choose_column(self, asked: str | None, titles: Sequence[str]) -> int:
        names, choices = self._table.names, self._grade_columns()
        if len(choices) == 1 and not asked:
            return choices[0]
        wanted = [asked] if asked else titles
        short = [_CANVAS_NUMBER.sub("", name) for name in names]
        exact = set(map(simplified, wanted))
        named = [
            at
            for at in (range(len(names)) if asked else choices)
            if exact & {simplified(names[at]), simplified(short[at])}
        ] or [at for at in choices if any(_has_words(short[at], one) for one in wanted)]
        kept = (*_CANVAS_IDS, *_CANVAS_NAMES, "identifier", "section")
        if len(named) != 1 or names[named[0]] in kept:
            header = self._table.rows[self._table.top]
            listed = "; ".join(header[at] for at in choices or range(len(names)))
            self._refuse(f"say which column to fill with --column. It has: {listed}")
        return named[0]

    def _grade_columns(self) -> list[int]:
        names = self._table.names
        if _is_canvas(self._table):
            first = names.index("section") + 1 if "section" in names else len(names)
            numbered = [at for at, name in enumerate(names) if _CANVAS_NUMBER.search(name)]
            return numbered or [at for at in range(first, len(names)) if names[at]]
        if "grade" in names:
            return [names.index("grade")]
        # In any language, the grade comes just before the maximum, which is one number throughout.
        columns = [{cell(one.row, at) for one in self._people} for at in range(1, len(names))]
        return [at for at, cells in enumerate(columns) if len(cells) == 1 and _number(*cells)][-1:]

    def _find_points(self, given: float | None) -> tuple[float, str]:
        names = self._table.names
        if _is_canvas(self._table):
            rows = [
                row
                for _, row in self._table.body()
                if "pointspossible" in simplified(" ".join(row))
            ]
            cells = {cell(row, self._column) for row in rows}
        else:
            column = names.index("maximum grade") if "maximum grade" in names else self._column + 1
            cells = {cell(one.row, column) for one in self._people}
        numbers = set(map(_number, cells))
        points = given or (numbers.pop() if len(numbers) == 1 else None)
        if not points:
            self._refuse(
                f"this does not say what `{self.heading}` is out of: give it with --points"
            )
        return points, "," if any(re.search(r",\d*$", text) for text in cells) else "."

    def _refuse(self, reason: str) -> NoReturn:
        raise InputError(f"{self._path}: {reason}")


def _is_canvas(table: Table) -> bool:
    return "id" in table.names and not set(_CANVAS_NAMES).isdisjoint(table.names)


def _is_moodle(table: Table) -> bool:
    """Its headings are in the site's language, but each row starts like `Participant 123`."""
    if "identifier" in table.names or sum(map(bool, table.names)) < 4:
        return "identifier" in table.names
    found = [_MOODLE_PERSON.fullmatch(cell(row, 0)) for _, row in table.body()]
    return len({one and one[1] for one in found}) == 1 and all(found)


def _canvas_people(table: Table) -> list[GradebookRow]:
    names = table.names
    ids, words = (
        [names.index(name) for name in wanted if name in names]
        for wanted in (_CANVAS_IDS, _CANVAS_NAMES)
    )
    people = [
        GradebookRow(row, [cell(row, at) for at in ids], ", ".join(cell(row, at) for at in words))
        for _, row in table.body()
    ]
    return [person for person in people if person.ids[0].lower() not in ("", "id")]


def _moodle_people(table: Table) -> list[GradebookRow]:
    column = table.names.index("identifier") if "identifier" in table.names else 0
    has_names = cell(table.names, column + _MOODLE_NAME) not in ("status", "group", "grade")
    people = []
    for _, row in table.body():
        if found := _MOODLE_PERSON.fullmatch(cell(row, column)):
            name = cell(row, column + _MOODLE_NAME) if has_names else ""
            people.append(GradebookRow(row, [found[2], found[0]], name or found[0]))
    return people


def _label(upload: Upload) -> str:
    return f"{upload.student} ({upload.id})" if upload.id else upload.student


def _number(text: str) -> float | None:
    """As Canvas reads it: the last comma or dot is the decimal point."""
    found = re.fullmatch(r"([\d.,\s]{1,20}?)(?:[.,](\d*))?", text)
    digits = re.sub(r"\D", "", found[1]) if found else ""
    return float(f"{digits}.{found[2] or 0}") if found and digits else None


def _has_words(heading: str, wanted: str) -> bool:
    """`Lab 1: trees` has the words `lab-1`, and neither `Lab 12` nor `Lab 1.5` has."""
    letters = r"[\W_]*".join(simplified(wanted))
    return bool(letters and re.search(rf"(?<![^\W_]){letters}(?![^\W_]|\.\d)", heading))
