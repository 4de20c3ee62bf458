"""The pages that students see."""

import re
from base64 import b64encode
from importlib import metadata

import rocher
from flask import Blueprint, Response, abort, render_template, send_from_directory

from judge.model import Result
from judge.report.html import asset
from judge.report.statement import facts_of, statement_of
from judge.report.student_view import for_student
from judge.store.drafts import draft_of
from judge.web.site import rendered, run_result, site, visitor

pages = Blueprint("pages", __name__)
_EDITOR_VERSION, _A_YEAR = metadata.version("rocher"), 365 * 24 * 3600


@pages.get("/")
def home() -> str:
    return render_template("home.html", standings=site().course.standings_of(visitor()))


@pages.get("/problems/<name>")
def problem(name: str) -> str:
    found = site().problem_named(name)
    site().service.prepare_soon(name)
    return render_template(
        "problem.html",
        problem=found,
        facts=facts_of(found),
        statement=statement_of(found),
        examples=site().service.examples(name),
        history=site().own_history(name),
        assignment=site().course.own_rules(visitor(), name).assignment,
        draft=draft_of(site().service.store, visitor().key, name)._asdict(),
        editor_version=_EDITOR_VERSION,
    )


@pages.get("/problems/<name>/history")
def history(name: str) -> str:
    attempts = site().own_history(site().problem_named(name).name)
    return render_template("history.html", history=attempts)


@pages.get("/results/submissions/<int:number>")
def submission_result(number: int) -> str:
    attempt = site().own_attempt(number)
    result = for_student(site().service.store.in_full(attempt).result) if attempt.verdict else None
    return _result(result, "submission", late=attempt.late)


@pages.get("/results/runs/<identity>")
def run_report(identity: str) -> str:
    run = site().own_run(identity)
    return _result(run_result(run), "own input" if run.own_input else "examples")


@pages.get("/editor/<version>/vs/<path:name>")
def editor_file(version: str, name: str) -> Response:
    """The address holds Monaco's version, so a browser can keep its files."""
    return send_from_directory(rocher.path(), name, max_age=_A_YEAR)


@pages.get("/base.css")
def base_styles() -> Response:
    return Response(asset("base.css"), mimetype="text/css")


def _result(result: Result | None, kind: str, *, late: bool = False) -> str:
    if result is None:
        abort(404, "This has not been judged yet.")
    picture = b64encode(result.picture.encode(errors="replace")).decode()
    places = (re.fullmatch(r"solution\.py, line (\d+)", one.place) for one in result.traceback)
    line = next(iter([found[1] for found in places if found][::-1]), "")
    fields = {"line": line, "kind": kind, "late": late, "picture": picture}
    return rendered(lambda shown: render_template("result.html", result=shown, **fields), result)
