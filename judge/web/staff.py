"""The pages that staff see: the live class report, the grades and the links."""

from collections import Counter
from collections.abc import Iterator

from flask import Blueprint, Response, abort, render_template, request

from judge.course.grades import Counting
from judge.model import FullAttempt
from judge.report.class_page import ClassPage
from judge.report.grades import GradesTable
from judge.web.site import site

staff = Blueprint("staff", __name__, url_prefix="/staff")


@staff.get("")
def overview() -> str:
    people, service = site().staff_links().people.values(), site().service
    history = service.store.history()
    return render_template(
        "staff.html",
        people=people,
        counts=Counter(attempt.person.key for attempt in history),
        has_late_work=any(attempt.late for attempt in history),
        waiting=sum(attempt.verdict is None or service.is_outdated(attempt) for attempt in history),
    )


@staff.get("/report")
def report() -> Response:
    page = ClassPage()
    for work in _class_work():
        page.add(work)
    # The page carries its own, stricter policy.
    return Response(
        page.to_html(home="/staff"), headers={"Content-Security-Policy": "frame-ancestors 'none'"}
    )


@staff.get("/grades.csv")
def grades() -> Response:
    table = GradesTable()
    for work in _class_work():
        table.add(work)
    headers = {"Content-Disposition": "attachment; filename=grades.csv"}
    return Response(table.to_bytes(), mimetype="text/csv", headers=headers)


def _class_work() -> Iterator[list[FullAttempt]]:
    roster = site().staff_links().people.values()
    take, on_time = request.args.get("take", "best"), request.args.get("on_time", "0")
    if take not in ("best", "last") or on_time not in ("0", "1"):
        abort(400, "`take` must be best or last, and `on_time` 0 or 1.")
    return site().service.class_work(roster, Counting(take == "last", on_time == "1"))
