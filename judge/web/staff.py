"""The pages that staff see: the live class report, the grades and the links."""

from collections import Counter
from collections.abc import Iterator

from flask import Blueprint, Response, abort, render_template, request

from judge.course.roster import Person
from judge.model.attempt import Graded, Handin
from judge.model.result import Result, Verdict
from judge.model.submission import Submission
from judge.report.class_page import ClassPage
from judge.report.grades import GradesTable
from judge.store.result_store import Entry
from judge.web.site import site, staff_links

staff = Blueprint("staff", __name__, url_prefix="/staff")


@staff.get("")
def overview() -> str:
    people, service = staff_links().people.values(), site().service
    history = service.store.history()
    return render_template(
        "staff.html",
        people=people,
        counts=Counter(entry.handin.person for entry in history),
        has_late_work=any(entry.handin.late for entry in history),
        waiting=sum(entry.verdict is None or service.is_outdated(entry) for entry in history),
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


def _class_work() -> Iterator[list[Graded]]:
    """For each student, the submission that counts to each problem that anyone has tried."""
    roster, service = staff_links().people, site().service
    take, on_time = request.args.get("take", "best"), request.args.get("on_time", "0")
    if take not in ("best", "last") or on_time not in ("0", "1"):
        abort(400, "`take` must be best or last, and `on_time` 0 or 1.")
    students = {key: person for key, person in roster.items() if not person.is_staff}
    tried: dict[str, dict[str, list[Entry]]] = {}
    for entry in service.store.history():
        handin = entry.handin
        if handin.person not in roster:  # Their id may have been changed.
            students[handin.person] = Person(f"{handin.student} (not on the roster)", handin.id)
        if handin.person in students:
            entries = tried.setdefault(handin.problem, {}).setdefault(handin.person, [])
            entries += [] if on_time == "1" and handin.late else [entry]
    problems = [name for name in service.problems if name in tried] or list(service.problems)[:1]
    for key, person in students.items():
        yield [_counted(person, name, tried.get(name, {}).get(key), take) for name in problems]


def _counted(person: Person, problem: str, entries: list[Entry] | None, take: str) -> Graded:
    service = site().service
    if not entries:
        reason = "Nothing was handed in." if entries is None else "Nothing was handed in on time."
        result = Result(problem, "", Verdict.CE, 0, 0, (), 0, reason=reason, mistake=reason)
        handin = Handin(person.key, person.name, person.id, problem, remarks=(reason,))
        return Graded(handin, Submission("", ""), result)
    # Of equal scores the earliest counts, which is the likeliest to be on time.
    best = max(entries, key=lambda entry: -1 if entry.score is None else entry.score)
    entry = best if take == "best" else entries[-1]
    graded = service.store.graded(entry)
    rivals = entries if take == "best" else [entry]
    doubts = []
    if entry.score is not None and any(one.score is None for one in rivals):
        doubts.append("Another has not been judged.")
    if any(map(service.is_outdated, rivals)):
        doubts.append("The problem has changed, and this has not been judged again yet.")
    remarks = [f"Submission {entries.index(entry) + 1} of {len(entries)}."] if entries[1:] else []
    handin = graded.handin._replace(
        student=person.name,
        remarks=(*graded.handin.remarks, *remarks, *doubts),
        ambiguous=graded.handin.ambiguous or bool(doubts),
    )
    return graded._replace(handin=handin)
