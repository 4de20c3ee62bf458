"""The pages that students see."""

from base64 import b64encode

from flask import Blueprint, Response, abort, render_template

from judge.model import Result
from judge.report.html import asset
from judge.report.statement import facts_of, statement_of
from judge.report.student_view import for_student
from judge.web.site import rendered, run_result, site, visitor

pages = Blueprint("pages", __name__)


@pages.get("/")
def home() -> str:
    problems, grades = site().service.problems.values(), site().service.grades_of(visitor())
    return render_template("home.html", problems=problems, grades=grades)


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


@pages.get("/base.css")
def base_styles() -> Response:
    return Response(asset("base.css"), mimetype="text/css")


def _result(result: Result | None, kind: str, *, late: bool = False) -> str:
    if result is None:
        abort(404, "This has not been judged yet.")
    picture = b64encode(result.picture.encode(errors="replace")).decode()
    fields = {"kind": kind, "late": late, "picture": picture}
    return rendered(lambda shown: render_template("result.html", result=shown, **fields), result)
