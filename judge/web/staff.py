"""The pages that staff see: the live class report, the grades, each student and the links."""

import re
from collections import Counter
from collections.abc import Iterator

from flask import Blueprint, Response, abort, render_template, request

from judge.course.similarity import ClassSimilarity
from judge.model import Assignment, Person, SimilarPair, StudentWork
from judge.report.class_page import ClassPage
from judge.report.grades import GradesTable, similar_table
from judge.web.access import SOLE_USER
from judge.web.site import site

staff = Blueprint("staff", __name__, url_prefix="/staff")


@staff.before_request
def admit_staff() -> None:
    site().staff_links()


@staff.get("")
def overview() -> str:
    people, service = site().staff_links().people, site().service
    history = [one for one in service.store.history() if one.person.key in people]
    return render_template(
        "staff.html",
        people=people.values(),
        counts=Counter(attempt.person.key for attempt in history),
        waiting=sum(attempt.verdict is None or service.is_outdated(attempt) for attempt in history),
        strangers=_strangers(),
    )


@staff.get("/student")
def student() -> str:
    person, course = site().student(request.args.get("key", "")), site().course
    return render_template(
        "student.html",
        student=person,
        standings=course.standings_of(person),
        history=course.history_of(person),
        adjustments=course.term.adjustments(person.key),
    )


@staff.get("/attempts/<int:number>")
def attempt(number: int) -> str:
    found = site().attempt(number) or abort(404, "There is no such submission.")
    return render_template("attempt.html", full=site().service.store.in_full(found))


@staff.get("/report")
def report() -> Response:
    assignment, students = _assignments()[-1], _students()
    page, similarity = ClassPage(assignment, students), _similarity(assignment)
    for work in _class_work(assignment):
        similarity.add(page.add(work))
    text = page.to_html([*filter(None, [_strangers()])], similarity.pairs(), home="/staff")
    # The page carries its own, stricter policy.
    return Response(text, headers={"Content-Security-Policy": "frame-ancestors 'none'"})


@staff.get("/grades.csv")
def grades() -> Response:
    table = GradesTable()
    for work in (work for assignment in _assignments() for work in _class_work(assignment)):
        table.add(work)
    return _download("grades.csv", table.to_bytes())


@staff.get("/similar.csv")
def similar() -> Response:
    pairs: list[SimilarPair] = []
    for assignment in _assignments():
        similarity = _similarity(assignment)
        for work in _class_work(assignment):
            similarity.add(work)
        pairs += similarity.pairs()
    return _download("similar.csv", similar_table(sorted(pairs, key=lambda one: -one.similarity)))


def _download(name: str, data: bytes) -> Response:
    start = re.sub(r"[^A-Za-z0-9_-]", "", request.args.get("assignment", ""))
    disposition = f"attachment; filename={start}{'-' * bool(start)}{name}"
    return Response(data, mimetype="text/csv", headers={"Content-Disposition": disposition})


def _assignments() -> list[Assignment]:
    """The one that is asked for, or else all of them, under any other rule that is asked for."""
    course, asked = site().course, request.args
    chosen = [one for one in course.assignments if asked.get("assignment", one.name) == one.name]
    if not chosen:
        abort(404, "There is no such assignment.")
    if asked.get("take", "best") not in ("best", "last") or asked.get("on_time", "0") not in (
        "0",
        "1",
    ):
        abort(400, "`take` must be best or last, and `on_time` 0 or 1.")
    rules = {"counts_late": asked.get("on_time") != "1"}
    rules |= {"counts_last": asked["take"] == "last"} if "take" in asked else {}
    return [course.as_reported(one, _students())._replace(**rules) for one in chosen]  # type: ignore[arg-type]


def _students() -> list[Person]:
    return [person for person in site().staff_links().people.values() if not person.is_staff]


def _class_work(assignment: Assignment) -> Iterator[StudentWork]:
    return map(site().service.store.work_of, site().course.class_standings(assignment, _students()))


def _similarity(assignment: Assignment) -> ClassSimilarity:
    return ClassSimilarity([site().service.problems[name] for name in assignment.points])


def _strangers() -> str:
    """Someone's id may have been changed in the roster, so their work is not passed over
    quietly."""
    known = {*site().staff_links().people, SOLE_USER.key}
    others = {
        one.person.label for one in site().service.store.history() if one.person.key not in known
    }
    return f"Not on the roster, so not counted: {', '.join(sorted(others))}." * bool(others)
