"""What runs on Gradescope for each submission."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from judge.base.errors import JudgeError
from judge.base.files import write_whole
from judge.base.times import read_time
from judge.course.grades import standing_of
from judge.grading.grader import Grader
from judge.model import (
    Adjustment,
    Assignment,
    Attempt,
    Change,
    Person,
    Result,
    Standing,
    Submission,
    Verdict,
)
from judge.report.student_view import for_student
from judge.report.text import to_text
from judge.sandbox.sandbox import Sandbox
from judge.suite.suite import Suite, suite_from_bytes
from judge.uploads.choose import choose_files
from judge.uploads.collect import single_upload


def run_autograder(root: str) -> None:
    """If this fails, the script writes a results.json that has no score."""
    source, results = Path(root, "source"), []
    problems = [suite.problem for suite in _suites(source)]
    choices = choose_files(single_upload(os.path.join(root, "submission")), problems)
    for grader, choice in zip(_graders(source), choices):
        result = grader.judge(choice.submission)
        if result.verdict is Verdict.JE:
            raise JudgeError(result.reason)
        results.append(for_student(result._replace(notes=choice.remarks + result.notes)))
    settings = json.loads((source / "settings.json").read_bytes())
    standing = _standing(Assignment(**settings["assignment"]), results, Path(root))
    document = json.dumps(_as_results(results, standing, settings["points"]), indent=1)
    write_whole(os.path.join(root, "results", "results.json"), document.encode())


def warm_up(source: str) -> None:
    """Starts the sandboxes that a submission could need."""
    for grader in _graders(Path(source)):
        grader.judge(
            Submission("wrong.py", f"def {grader.problem.main_name or 'main'}(*_): return object()")
        )


def _suites(source: Path) -> Iterator[Suite]:
    return (suite_from_bytes(path.read_bytes()) for path in sorted(source.glob("suites/*.judge")))


def _graders(source: Path) -> Iterator[Grader]:
    with Sandbox() as sandbox:
        for suite in _suites(source):
            with Grader.for_suite(suite, sandbox) as grader:
                yield grader


def _standing(assignment: Assignment, results: Sequence[Result], root: Path) -> Standing:
    """Gradescope says when the work came, and gives a later due date to whoever has an
    extension."""
    facts_file, student = root / "submission_metadata.json", Person("student")
    facts = json.loads(facts_file.read_bytes()) if facts_file.exists() else {}
    received = read_time(facts["created_at"]).timestamp() if "created_at" in facts else None
    owners = [facts, *facts.get("users", ())]
    usual, *own = ((one.get("assignment") or {}).get("due_date") for one in owners)
    ends = sorted(read_time(due).timestamp() for due in own if due and due != usual)
    extensions = [
        Adjustment(
            Change.EXTENSION, student.key, assignment.name, "", end, "", "staff", received or 0
        )
        for end in ends * bool(assignment.due)
    ]
    attempts = [
        Attempt(student, one.problem, received=received, verdict=one.verdict, score=one.score)
        for one in results
    ]
    return standing_of(student, assignment, attempts, extensions)


def _as_results(results: Sequence[Result], standing: Standing, points: float) -> dict[str, Any]:
    """Gradescope takes `score` over the sum of the tests, which are from before any lateness."""
    assignment, scale = standing.assignment, points / standing.assignment.max_total
    shown = [
        one._replace(notes=one.notes + grade.notes) for one, grade in zip(results, standing.grades)
    ]
    return {
        "score": round(scale * (standing.total or 0), 2),
        "output": "\n".join(map(to_text, shown)),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": [
            {
                "name": f"{result.problem}: {name}",
                "score": round(score * share, 2),
                "max_score": round(max_score * share, 2),
                "status": "passed" if verdict is Verdict.AC else "failed",
                "output": verdict.meaning if verdict else "Not run",
                "output_format": "text",
            }
            for result in results
            for share in [scale * assignment.points[result.problem] / result.max_score]
            for name, verdict, score, max_score, _ in result.groups
            or [("the upload", result.verdict, 0, result.max_score, 0)]
        ],
    }
