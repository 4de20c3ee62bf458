"""report.html: one self-contained page for staff."""

import base64
import hashlib
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from judge.model import Attempt, FullAttempt, Result, Verdict, total_score
from judge.report.html import asset, templates, with_code

_BARS = 11  # Ten tenths, and full marks.
_ALWAYS_LISTED = 8  # Further mistakes of a single student are folded away.
_MAX_SHOWN_SOURCE = 30_000


@dataclass
class _Mistake:
    example: Result
    students: list[tuple[int, str]] = field(default_factory=list)

    @property
    def title(self) -> str:
        result = self.example
        if result.hints or result.verdict is Verdict.CE:
            return with_code(result.mistake)
        return f"Unnamed, but alike: {result.reason}" if len(self.students) > 1 else result.reason


class ClassPage:
    """report.html, built up one student at a time."""

    def __init__(self) -> None:
        self._parts: Any = templates().get_template("parts.html").module
        self._rows: list[Markup] = []
        self._totals: list[float] = []
        self._problems: dict[str, int] = {}
        self._verdicts: Counter[Verdict] = Counter()
        self._mistakes: dict[tuple[str, str], _Mistake] = {}
        self._seeds: set[int | None] = set()
        self.to_check: list[tuple[int, Attempt, str]] = []
        self._students = 0

    def add(self, work: list[FullAttempt]) -> list[FullAttempt]:
        """Gives the work as it is shown: without its details, where those cannot be."""
        total = total_score([one.result.score for one in work])
        self._students += 1
        self._problems |= {one.result.problem: one.result.max_score for one in work}
        if total is not None:
            self._totals.append(total)
        return [self._add_row(full, total) for full in work]

    def _add_row(self, full: FullAttempt, total: float | None) -> FullAttempt:
        row = len(self._rows)
        try:
            self._rows.append(self._parts.student_row(row, full, total, _MAX_SHOWN_SOURCE))
        except Exception as error:  # One student's odd result must not cost the class its report.
            full = full.without_details(f"Its details cannot be shown ({type(error).__name__}).")
            self._rows.append(self._parts.student_row(row, full, total, 0))
        attempt, submission, result = full
        self._verdicts[result.verdict] += 1
        self._seeds.add(result.seed if result.cases else None)
        failure = result.reason if result.verdict is Verdict.JE else submission.unusable
        if failure or attempt.needs_check:
            why = " ".join(dict.fromkeys((failure, *attempt.remarks))).strip()
            self.to_check.append((row, attempt, why))
        if result.mistake:
            example = _Mistake(result._replace(cases=(), groups=()))
            mistake = self._mistakes.setdefault((result.problem, result.mistake), example)
            mistake.students.append((row, attempt.person.name))
        return full

    def to_html(self, *, home: str | None = None, notices: Sequence[str] = ()) -> str:
        """`home` is where the page links back to, when it is served."""
        full_marks = sum(self._problems.values()) or 1
        bars = Counter(int(total / full_marks * (_BARS - 1) + 1e-9) for total in self._totals)
        mistakes = sorted(self._mistakes.values(), key=lambda mistake: -len(mistake.students))
        common = max(_ALWAYS_LISTED, sum(len(mistake.students) > 1 for mistake in mistakes))
        styles, script = asset("base.css") + asset("report.css"), asset("report.js")
        policy = f"default-src 'none'; style-src '{_hash(styles)}'; script-src '{_hash(script)}'"
        return (
            templates()
            .get_template("report.html")
            .render(
                problems=list(self._problems),
                students=self._students,
                full_marks=full_marks,
                mean=round(statistics.mean(self._totals), 1) if self._totals else None,
                median=statistics.median(self._totals) if self._totals else None,
                bars=[bars[index] for index in range(_BARS)],
                verdicts=self._verdicts.most_common(),
                common_mistakes=mistakes[:common],
                rare_mistakes=mistakes[common:],
                to_check=self.to_check,
                seeds=sorted(seed for seed in self._seeds if seed is not None),
                rows=self._rows,
                home=home,
                notices=notices,
                policy=policy,
                styles=Markup(styles),
                script=Markup(script),
            )
        )


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
