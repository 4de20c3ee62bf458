"""What the routes share, and who is asking."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, NamedTuple, TypeVar, cast

from flask import abort, current_app, g, request

from judge.base.files import legible
from judge.model import Attempt, Person, Problem, Result, judge_failure
from judge.report.student_view import for_student
from judge.store.links import Links
from judge.store.packing import unpack_result
from judge.web.course import Course
from judge.web.service import Run, SubmissionService

_MAX_ROW = 1 << 62
Page = TypeVar("Page")
Json = dict[str, Any]


class Site(NamedTuple):
    """All that a request needs besides itself."""

    service: SubmissionService
    course: Course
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
        """One that is not open yet is not told apart from one that does not exist."""
        if not any(name in assignment.points for assignment in self.course.open_to(visitor())):
            abort(404, "There is no such problem.")
        return self.service.problems[name]

    def student(self, wanted: str) -> Person:
        """By their key or their id."""
        people = self.staff_links().people
        found = people.get(wanted) or people.get(Person("", wanted).key)
        return found if found and not found.is_staff else abort(404, "There is no such student.")

    def attempt(self, number: int) -> Attempt | None:
        found = self.service.store.attempt(number) if number < _MAX_ROW else None
        return found if found and found.from_web else None

    def own_attempt(self, number: int) -> Attempt:
        """Someone else's is not told apart from one that does not exist."""
        attempt = self.attempt(number)
        if attempt is None or attempt.person.key != visitor().key:
            abort(404, "You have no such submission.")
        return self.course.with_lateness(visitor(), [attempt])[0]

    def own_history(self, problem: str | None = None) -> list[Attempt]:
        attempts = self.course.history_of(visitor())
        return [attempt for attempt in attempts if problem in (None, attempt.problem)]

    def own_run(self, identity: str) -> Run:
        return self.service.find_run(visitor(), identity) or abort(404, "You have no such run.")


def site() -> Site:
    return cast(Site, current_app.extensions["judge"])


def visitor() -> Person:
    return cast(Person, g.person)


def sent_text(name: str, default: str | None = None) -> str:
    """A field of the request's JSON."""
    try:
        body = request.get_json()
    except RecursionError:
        body = None
    value = body.get(name, default) if isinstance(body, dict) else None
    if not isinstance(value, str):
        abort(400, f'Send a JSON object in which "{name}" is a string.')
    return legible(value)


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
