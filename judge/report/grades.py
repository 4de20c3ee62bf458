"""grades.csv: one row for each student and problem."""

import csv
import io
import re

from judge.model import FullAttempt, total_score
from judge.report.style import Style

_HEADER = "student,id,problem,verdict,score,max_score,total,late,file,notes"
# Where the list separator is a semicolon, Excel starts a new cell at each one.
_FORMULA_START = re.compile(r"(^|;)(?=[\s\"]*[=+@＝＋＠－-])")


class GradesTable:
    """grades.csv, built up one student at a time."""

    def __init__(self) -> None:
        self._text = io.StringIO()
        self._writer = csv.writer(self._text)
        self._writer.writerow(_HEADER.split(","))

    def add(self, work: list[FullAttempt]) -> None:
        total = _number(total_score([one.result.score for one in work]))
        for attempt, _, result in work:
            who = map(as_text_cell, (attempt.person.name, attempt.person.id, attempt.problem))
            score = result.verdict.value, _number(result.score), result.max_score, total
            notes = map(as_text_cell, (attempt.file, " ".join(attempt.remarks)))
            self._writer.writerow([*who, *score, "late" if attempt.late else "", *notes])

    def to_bytes(self) -> bytes:
        return self._text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8.


def as_text_cell(text: str) -> str:
    return _FORMULA_START.sub(r"\1'", Style()(text).replace("\t", " "))


def _number(score: float | None) -> str:
    return "" if score is None else f"{score:g}"
