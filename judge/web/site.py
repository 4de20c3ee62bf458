"""What the routes share, and who is asking."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple, TypeVar, cast

from flask import abort, current_app, g

from judge.model import Attempt, Person, Problem, Result, judge_failure
from judge.report.student_view import for_student
from judge.store.links import Links
from judge.store.packing import unpack_result
from judge.web.service import Run, SubmissionService

_MAX_ROW = 1 << 62
Page = TypeVar("Page")


class Site(NamedTuple):
    """All that a request needs besides itself."""

    service: SubmissionService
    links: Links | None  # None when it serves one person, on loopback.
    sole_token: str  # Then it admits that person even where their account cannot be seen.
    address: tuple[str, int]  # Where it listens.
    url: str
    hosts: frozenset[str] | None  # The names that it answers to. None for any.

    def staff_links(self) -> Links:
        links = self.links
        if links is None or not visitor().is_staff:
            abort(403, "This is for staff.")
        return links

    def problem_named(self, name: str) -> Problem:
        return self.service.problems.get(name) or abort(404, "There is no such problem.")

    def own_attempt(self, number: int) -> Attempt:
        """Someone else's is not told apart from one that does not exist."""
        attempt = self.service.store.attempt(number) if number < _MAX_ROW else None
        if attempt is None or not attempt.from_web or attempt.person.key != visitor().key:
            abort(404, "You have no such submission.")
        return attempt

    def own_history(self, problem: str | None = None) -> list[Attempt]:
        attempts = self.service.store.history(visitor().key)
        return [attempt for attempt in attempts if problem in (None, attempt.problem)]

    def own_run(self, identity: str) -> Run:
        return self.service.find_run(visitor(), identity) or abort(404, "You have no such run.")


def site() -> Site:
    return cast(Site, current_app.extensions["judge"])


def visitor() -> Person:
    return cast(Person, g.person)


def run_result(run: Run) -> Result | None:
    if (packed := run.packed) is None:
        return None
    failed = packed.score is None
    return for_student(judge_failure(run.problem, "", "") if failed else unpack_result(packed.data))


def rendered(render: Callable[[Result], Page], result: Result) -> Page:
    """An odd result that cannot be shown whole still shows its grade."""
    try:
        return render(result)
    except Exception:
        return render(result.without_explanation())


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
