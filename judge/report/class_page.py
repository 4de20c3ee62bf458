"""report.html: one self-contained page for staff."""

import base64
import hashlib
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from judge.model import (
    Assignment,
    FullAttempt,
    Grade,
    Person,
    Result,
    SimilarPair,
    Standing,
    StudentWork,
    Verdict,
)
from judge.report.html import asset, templates, with_code

_BARS = 11  # Ten tenths, and full marks.
_ALWAYS_LISTED = 8  # Further mistakes of a single student are folded away.
_MAX_SHOWN_SOURCE = 30_000
_SHOWN_PAIRS = 10


@dataclass
class _Mistake:
    example: Result
    students: list[tuple[int, Person]] = field(default_factory=list)

    @property
    def title(self) -> str:
        result = self.example
        if result.mistake == " ".join(result.hints) or result.verdict is Verdict.CE:
            return with_code(result.mistake)
        lead = "Unnamed, but alike: " * (len(self.students) > 1 and not result.hints)
        return lead + result.reason


class ClassPage:
    """report.html, built up one student at a time."""

    def __init__(self, assignment: Assignment, people: Sequence[Person]) -> None:
        self._assignment = assignment
        self._parts: Any = templates().get_template("parts.html").module
        self._names = Counter(person.name for person in people)
        self._rows: list[Markup] = []
        self._totals: list[float] = []
        self._states: Counter[str] = Counter()
        self._mistakes: dict[tuple[str, str], _Mistake] = {}
        self._seeds: set[int | None] = set()
        self.to_check: list[tuple[int, Person, str]] = []

    def add(self, work: StudentWork) -> StudentWork:
        """Gives the work as it is shown: without its details, where those cannot be."""
        standing = work.standing
        self._totals += [] if standing.total is None else [standing.total]
        shown = [self._add_row(standing, *pair) for pair in zip(standing.grades, work.attempts)]
        return work._replace(attempts=tuple(shown))

    def _add_row(
        self, standing: Standing, grade: Grade, full: FullAttempt | None
    ) -> FullAttempt | None:
        row, doubts = len(self._rows), list(grade.doubts)
        try:
            self._rows.append(
                self._parts.student_row(row, standing, grade, full, _MAX_SHOWN_SOURCE)
            )
        except Exception as error:  # One student's odd result must not cost the class its report.
            full = full and full.without_details(
                f"Its details cannot be shown ({type(error).__name__})."
            )
            self._rows.append(self._parts.student_row(row, standing, grade, full, 0))
        self._states[grade.state] += 1
        if full:
            attempt, submission, result = full
            self._seeds.add(result.seed if result.cases else None)
            failure = result.reason if result.verdict is Verdict.JE else submission.unusable
            doubts += [failure, *attempt.remarks] if failure or attempt.needs_check else []
            if result.mistake:
                example = _Mistake(result._replace(cases=(), groups=()))
                mistake = self._mistakes.setdefault((result.problem, result.mistake), example)
                mistake.students.append((row, standing.person))
        if doubts:
            self.to_check.append((row, standing.person, " ".join(dict.fromkeys(doubts)).strip()))
        return full

    def to_html(self, notices: Sequence[str], pairs: Sequence[SimilarPair], home: str = "") -> str:
        """`home` is where the page links back to, when it is served."""
        full_marks = self._assignment.max_total or 1
        bars = Counter(int(total / full_marks * (_BARS - 1) + 1e-9) for total in self._totals)
        mistakes = sorted(self._mistakes.values(), key=lambda mistake: -len(mistake.students))
        common = max(_ALWAYS_LISTED, sum(len(mistake.students) > 1 for mistake in mistakes))
        styles, script = asset("base.css") + asset("report.css"), asset("report.js")
        policy = "default-src 'none'; img-src data:; "
        policy += f"style-src '{_hash(styles)}'; script-src '{_hash(script)}'"
        page = templates().get_template("report.html")
        return page.render(
            assignment=self._assignment,
            students=self._names.total(),
            name=lambda person: person.label if self._names[person.name] > 1 else person.name,
            mean=round(statistics.mean(self._totals), 1) if self._totals else None,
            median=statistics.median(self._totals) if self._totals else None,
            bars=[bars[index] for index in range(_BARS)],
            states=self._states.most_common(),
            common_mistakes=mistakes[:common],
            rare_mistakes=mistakes[common:],
            to_check=self.to_check,
            pairs=[pair for pair in pairs if pair.evidence][:_SHOWN_PAIRS],
            seeds=sorted(seed for seed in self._seeds if seed is not None),
            rows=self._rows,
            home=home,
            notices=notices,
            policy=policy,
            styles=Markup(styles),
            script=Markup(script),
        )


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
