"""grades.csv and similar.csv, and the sentences that say how a grade came about."""

import csv
import io
import re
from collections.abc import Iterable

from judge.base.times import show_time
from judge.model import (
    MAX_SCORE,
    Adjustment,
    Assignment,
    Change,
    FullAttempt,
    Grade,
    SimilarPair,
    StudentWork,
)
from judge.report.style import Style
from judge.values.display import counted

_HEADER = "student,id,problem,verdict,score,max_score,total,late,file,notes"
_HEADER += ",points,max_points,max_total,handed_in,assignment,counts"
_SIMILAR_HEADER = "student,other,problem,similarity,id,other_id,note"
# Where the list separator is a semicolon, Excel starts a new cell at each one.
_FORMULA_START = re.compile(r"(^|;)(?=[\s\"]*[=+@＝＋＠－-])")


class GradesTable:
    """grades.csv: a row for each student and problem, built up one student at a time."""

    def __init__(self) -> None:
        self._rows: list[list[object]] = []

    def add(self, work: StudentWork) -> None:
        person, assignment, grades, total, _ = work.standing
        for grade, full in zip(grades, work.attempts):
            attempt, possible = grade.attempt, assignment.points[grade.problem]
            received, file = (attempt.received, attempt.file) if attempt else (None, "")
            row: list[object] = [*map(as_text_cell, (person.name, person.id, grade.problem))]
            row += str(grade.state), show_number(grade.score), MAX_SCORE, show_number(total)
            row += (
                "late" * grade.is_late,
                *map(as_text_cell, (file, " ".join(notes_on(grade, full)))),
            )
            row += map(show_number, (grade.points, possible, assignment.max_total))
            row.append(show_time(received, assignment.zone) if received else "")
            self._rows.append([*row, as_text_cell(assignment.name), describe_counting(assignment)])

    def to_bytes(self) -> bytes:
        return _as_csv(_HEADER, self._rows)


def similar_table(pairs: Iterable[SimilarPair]) -> bytes:
    rows = (
        [
            *map(as_text_cell, (one.first.name, one.second.name, one.problem)),
            one.similarity,
            *map(as_text_cell, (one.first.id, one.second.id)),
            "The code is identical." * one.is_identical,
        ]
        for one in pairs
    )
    return _as_csv(_SIMILAR_HEADER, rows)


def _as_csv(header: str, rows: Iterable[list[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([header.split(","), *rows])
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8.


def notes_on(grade: Grade, full: FullAttempt | None) -> list[str]:
    """For staff."""
    return [*(full.attempt.remarks if full else ()), *grade.notes, *grade.doubts]


def describe_counting(assignment: Assignment) -> str:
    late = "late work in full" if assignment.counts_late else "no late work"
    if assignment.counts_late and assignment.percent_per_day:
        late = f"late work less {assignment.percent_per_day:g}% a day"
    return f"the {'last' if assignment.counts_last else 'best'} attempt, and {late}"


def describe_adjustment(adjustment: Adjustment, zone: str) -> str:
    if adjustment.change is Change.EXTENSION:
        what = f"Extended until {show_time(adjustment.value, zone)}"
    elif adjustment.change is Change.DAYS_LATE:
        what = f"Recorded as {counted(int(adjustment.value), 'day')} late"
    else:
        is_score = adjustment.change is Change.SCORE
        what = f"Score corrected to {adjustment.value:g}" if is_score else "Excused"
    why = f": {adjustment.why}" * bool(adjustment.why)
    return (
        f"{what} by {adjustment.made_by} on {show_time(adjustment.made, zone)}{why}".rstrip(".")
        + "."
    )


def as_text_cell(text: str) -> str:
    return text and _FORMULA_START.sub(r"\1'", Style()(text).replace("\t", " "))


def show_number(number: float | None) -> str:
    return "" if number is None else f"{round(number, 2):.10g}"
