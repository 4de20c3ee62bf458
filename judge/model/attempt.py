"""Who handed in what, and how it was judged."""

from typing import NamedTuple

from judge.model.result import Result, Verdict
from judge.model.submission import Submission


class Person(NamedTuple):
    """A student or a member of staff."""

    name: str
    id: str = ""
    is_staff: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.id not in ("", self.name) else self.name

    @property
    def key(self) -> str:
        """Tells people apart: by their id, or by their name if they have none."""
        return f"id {self.id}" if self.id else f"name {self.name}"


class Attempt(NamedTuple):
    """One person's submission to one problem, with its verdict and score once it has them."""

    person: Person
    problem: str
    late: bool = False
    file: str = ""
    remarks: tuple[str, ...] = ()
    needs_check: bool = False  # Whether staff should look at it.
    from_web: bool = False  # Otherwise it is from a download, and the next one replaces it.
    received: float | None = None  # Unix time, where it is known.
    number: int = 0  # In the store, which also fills in the fields below.
    suite: str | None = None  # The one that its result is for.
    verdict: Verdict | None = None  # None while it waits.
    score: float | None = None
    reported_score: float | None = None  # As in the last reports that were written.
    digest: str = ""  # Of its code.
    first_seen: float | None = None  # When the judge first had that code.
    position: int = 0  # In a download, how many later attempts there are.

    def to_check(self, *remarks: str) -> "Attempt":
        return self._replace(remarks=(*self.remarks, *remarks), needs_check=True)


class FullAttempt(NamedTuple):
    """An attempt with its code and its whole result, as the reports of a class show it."""

    attempt: Attempt
    submission: Submission
    result: Result

    def without_details(self, why: str) -> "FullAttempt":
        """For work that cannot be shown whole. Its grade stands, and staff are told."""
        result = self.result.without_explanation()
        return FullAttempt(self.attempt.to_check(why), Submission("", ""), result)
