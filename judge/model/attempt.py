"""One student's work on one problem, as the reports of a class see it."""

from typing import NamedTuple

from judge.model.result import Result
from judge.model.submission import Submission


class Handin(NamedTuple):
    """Who handed a submission in, and how."""

    person: str  # Tells students apart, even namesakes.
    student: str
    id: str
    problem: str
    late: bool = False
    file: str = ""
    remarks: tuple[str, ...] = ()
    ambiguous: bool = False  # Whether staff should check it.

    def to_check(self, remark: str) -> "Handin":
        return self._replace(remarks=(*self.remarks, remark), ambiguous=True)


class Graded(NamedTuple):
    handin: Handin
    submission: Submission
    result: Result

    def without_details(self, why: str) -> "Graded":
        """For work that cannot be shown whole. Its grade stands, and staff are told."""
        result = self.result.without_explanation()
        return Graded(self.handin.to_check(why), Submission("", ""), result)


def person_key(name: str, identity: str) -> str:
    return f"id {identity}" if identity else f"name {name}"


def total_score(scores: list[float | None]) -> float | None:
    """None if the judge failed on any part, since that is never a score."""
    return None if None in scores else round(sum(score or 0 for score in scores), 2)
