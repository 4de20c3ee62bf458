"""The JSON API. The pages use it too."""

import threading
from typing import Any

from flask import Blueprint, abort, request

from judge.base.files import legible
from judge.base.source import MAX_SOURCE_BYTES
from judge.model import Attempt, Problem, Result, Submission
from judge.problem.typed_input import read_input
from judge.report.as_json import to_json
from judge.report.statement import statement_of
from judge.report.student_view import for_student
from judge.submission.reading import is_notebook, submission_from, submission_of_text
from judge.web.site import rendered, run_result, site, timestamp, visitor

api = Blueprint("api", __name__, url_prefix="/api")
MAX_WAITERS = 48
_MAX_WAIT_SECONDS = 20
_MAX_CALL_CHARACTERS = 20_000
_waiters = threading.Semaphore(MAX_WAITERS)  # Each holds a thread, and others need one too.

Json = dict[str, Any]


@api.get("/problems")
def problems() -> Json:
    grades = site().service.grades_of(visitor())
    return {
        "problems": [
            {
                "name": name,
                "title": one.title,
                "best_score": grades[name].score,
                "solved": grades[name].solved,
            }
            for name, one in site().service.problems.items()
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
    site().problem_named(name)
    number = site().service.submit(visitor(), name, _sent_code())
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
    call = _field("call", "")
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
    return {"source": "\n\n".join(filter(str.strip, code.cell_texts))}


@api.post("/links")
def reissue_link() -> Json:
    links, wanted = site().staff_links(), _field("person")
    people = [one for one in links.people.values() if wanted in (one.key, one.id or one.name)]
    if not people:
        abort(404, "Nobody on the roster has that id.")
    with links.issuing(people[:1], site().url) as (link,):
        return {"link": link}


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


def _field(name: str, default: str | None = None) -> str:
    try:
        body = request.get_json()
    except RecursionError:
        body = None
    value = body.get(name, default) if isinstance(body, dict) else None
    if not isinstance(value, str):
        abort(400, f'Send a JSON object in which "{name}" is a string.')
    return legible(value)


def _sent_code() -> Submission:
    source, filename = _field("source"), _field("filename", "")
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
