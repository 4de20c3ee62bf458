"""What runs on Gradescope for each submission."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from judge.base.errors import JudgeError
from judge.base.files import write_whole
from judge.grading.grader import Grader
from judge.model import Result, Submission, Verdict
from judge.report.student_view import for_student
from judge.report.text import to_text
from judge.sandbox.sandbox import Sandbox
from judge.suite.suite import suite_from_bytes
from judge.uploads.choose import choose_files
from judge.uploads.collect import single_upload


def run_autograder(root: str) -> None:
    """If this fails, the script writes a results.json that has no score."""
    source, results = Path(root, "source"), []
    for grader in _graders(source):
        upload = single_upload(os.path.join(root, "submission"))
        (choice,) = choose_files(upload, [grader.problem])
        result = grader.judge(choice.submission)
        if result.verdict is Verdict.JE:
            raise JudgeError(result.reason)
        results.append(for_student(result._replace(notes=choice.remarks + result.notes)))
    points = json.loads((source / "settings.json").read_bytes())["points"]
    document = json.dumps(_as_results(results, points), indent=1)
    write_whole(os.path.join(root, "results", "results.json"), document.encode())


def warm_up(source: str) -> None:
    """Starts the sandboxes that a submission could need."""
    for grader in _graders(Path(source)):
        grader.judge(
            Submission("wrong.py", f"def {grader.problem.main_name or 'main'}(*_): return object()")
        )


def _graders(source: Path) -> Iterator[Grader]:
    with Sandbox() as sandbox:
        for path in sorted(source.glob("suites/*.judge")):
            with Grader.for_suite(suite_from_bytes(path.read_bytes()), sandbox) as grader:
                yield grader


def _as_results(results: Sequence[Result], points: float) -> dict[str, Any]:
    scale = points / sum(result.max_score for result in results)
    return {
        "score": round(scale * sum(result.score or 0 for result in results), 2),
        "output": "\n".join(map(to_text, results)),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": [
            {
                "name": f"{result.problem}: {name}",
                "score": round(score * scale, 2),
                "max_score": round(max_score * scale, 2),
                "status": "passed" if verdict is Verdict.AC else "failed",
                "output": verdict.meaning if verdict else "Not run",
                "output_format": "text",
            }
            for result in results
            for name, verdict, score, max_score, _ in result.groups
            or [("the upload", result.verdict, 0, result.max_score, 0)]
        ],
    }
