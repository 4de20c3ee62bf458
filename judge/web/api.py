"""The JSON API. The pages use it too."""

import threading
import time

from flask import Blueprint, abort, request

from judge.base.source import MAX_SOURCE_BYTES
from judge.base.times import show_time
from judge.model import Attempt, Problem, Result, Submission
from judge.problem.typed_input import read_input
from judge.report.as_json import to_json
from judge.report.statement import statement_of
from judge.report.student_view import for_student
from judge.store.drafts import SavedDraft, draft_of, save_draft
from judge.submission.outline import Outline
from judge.submission.reading import is_notebook, submission_from, submission_of_text
from judge.web.site import Json, rendered, run_result, sent_text, site, timestamp, visitor

api = Blueprint("api", __name__, url_prefix="/api")
MAX_WAITERS = 48
_MAX_WAIT_SECONDS = 20
_MAX_CALL_CHARACTERS = 20_000
_waiters = threading.Semaphore(MAX_WAITERS)  # Each holds a thread, and others need one too.


@api.get("/problems")
def problems() -> Json:
    standings, problems = site().course.standings_of(visitor()), site().service.problems
    return {
        "problems": [
            {
                "name": grade.problem,
                "title": problems[grade.problem].title,
                "best_score": grade.score if grade.attempt or grade.score else None,
                "solved": grade.solved,
                "assignment": standing.assignment.name,
                "points": grade.points,
                "max_points": standing.assignment.points[grade.problem],
            }
            for standing in standings
            for grade in standing.grades
        ]
    }


@api.get("/problems/<name>")
def problem(name: str) -> Json:
    found = site().problem_named(name)
    return {
        "name": name,
        "title": found.title,
        "function": found.function,
        "statement": statement_of(found),
        "theory": found.page(found.teaching.theory),
        "hints": found.teaching.hints,
        "starter": found.starter,
        "examples": [
            {"call": call, "expected": text} for call, text, _ in site().service.examples(name)
        ],
    }


@api.post("/problems/<name>/submissions")
def submit(name: str) -> tuple[Json, int]:
    rules = site().course.own_rules(visitor(), site().problem_named(name).name).assignment
    if rules.closes and time.time() > rules.closes and not visitor().is_staff:
        abort(
            403,
            f"{rules.title} closed at {show_time(rules.closes, rules.zone)}. You can "
            "still use Run.",
        )
    # Without an extension, which could be undone.
    due = next(one.due for one in site().course.assignments if name in one.points)
    number = site().service.submit(visitor(), name, _sent_code(), due)
    return {"id": number, "status": "waiting", "url": f"/api/submissions/{number}"}, 202


@api.get("/submissions")
def submissions() -> Json:
    return {"submissions": list(map(_summary, site().own_history(request.args.get("problem"))))}


@api.get("/submissions/<int:number>")
def submission(number: int) -> Json:
    service = site().service
    site().own_attempt(number)
    _wait_for(service.when_settled(number))
    attempt = site().own_attempt(number)
    _, code, result = service.store.in_full(attempt)
    shown = _result_json(for_student(result)) if attempt.verdict else None
    return _summary(attempt) | {"source": code.source, "result": shown}


@api.post("/problems/<name>/runs")
def start_run(name: str) -> tuple[Json, int]:
    found, code = site().problem_named(name), _sent_code()
    call = sent_text("call", "")
    run = site().service.run(visitor(), name, code, _script(found, call) if call.strip() else None)
    return {"id": run.id, "status": "waiting", "url": f"/api/runs/{run.id}"}, 202


@api.get("/runs/<identity>")
def finished_run(identity: str) -> Json:
    run = site().own_run(identity)
    _wait_for(run.done)
    result = run_result(run)
    shown: Json | None = _result_json(result) | {"score": None, "groups": []} if result else None
    if shown and run.own_input and shown["verdict"] == "AC":
        shown["verdict"] = None  # It returned, and was not checked.
    status = "done" if result else "waiting"
    return {"id": run.id, "status": status, "hidden_cases_run": False, "result": shown}


@api.post("/problems/<name>/notebook")
def notebook_code(name: str) -> Json:
    site().problem_named(name)
    code = _sent_code()
    if code.unusable:
        abort(400, code.unusable)
    places = (code.position(broken.lines.start + 1) for broken in Outline(code).broken[:3])
    notes = [
        f"There is a syntax error in {place}, so the judge passes over that statement and "
        "uses any earlier version."
        for place in places
    ]
    return {"source": "\n\n".join(filter(str.strip, code.cell_texts)), "notes": notes}


@api.route("/problems/<name>/draft", methods=["GET", "POST"])
def draft(name: str) -> Json:
    """A draft that is sent replaces only the version that it names. Either way, it gives the stored
    one."""
    place = site().service.store, visitor().key, site().problem_named(name).name
    if request.method != "POST":
        return draft_of(*place)._asdict()
    source, version = sent_text("source"), sent_text("version")
    if len(source.encode()) > MAX_SOURCE_BYTES:
        abort(413)
    if not (version.isdecimal() and len(version) < 16):
        abort(400, '"version" must be the number that the draft last had.')
    return save_draft(*place, SavedDraft(int(version), source))._asdict()


def _result_json(result: Result) -> Json:
    return rendered(lambda shown: to_json(shown) | {"picture": shown.picture}, result)


def _summary(attempt: Attempt) -> Json:
    return {
        "id": attempt.number,
        "problem": attempt.problem,
        "received": timestamp(attempt.received or 0),
        "late": attempt.late,
        "status": "done" if attempt.verdict else "waiting",
        "verdict": attempt.verdict,
        "score": attempt.score,
    }


def _wait_for(event: threading.Event | None) -> None:
    seconds = request.args.get("wait", 0.0, type=float)
    if event and seconds > 0 and _waiters.acquire(blocking=False):
        try:
            event.wait(min(seconds, _MAX_WAIT_SECONDS))
        finally:
            _waiters.release()


def _sent_code() -> Submission:
    source, filename = sent_text("source"), sent_text("filename", "")
    data = source.encode()
    has_cells = is_notebook(filename, data)
    if not has_cells and len(data) > MAX_SOURCE_BYTES:
        abort(413)
    site().service.queue.count_request(visitor().key)
    if has_cells:
        return submission_from("notebook.ipynb", data)
    return submission_of_text("solution.py", source)


def _script(found: Problem, call: str) -> bytes:
    try:
        if len(call) > _MAX_CALL_CHARACTERS:
            raise ValueError(f"it is over the limit of {_MAX_CALL_CHARACTERS:,} characters")
        if len(packed := read_input(found, call)) > MAX_SOURCE_BYTES:
            raise ValueError("its values are too large")
        return packed
    except ValueError as error:
        abort(400, f"Your input cannot be read: {error}.")
