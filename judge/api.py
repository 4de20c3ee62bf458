"""The Python API. `import judge` offers these names."""

import os

from judge.authoring.verify.findings import Verification
from judge.base.errors import InputError, JudgeError
from judge.grading.single import judge_file, judge_one
from judge.model import Result, Verdict
from judge.problem import catalog
from judge.report.as_json import to_json
from judge.report.junit import to_junit
from judge.report.text import to_text
from judge.sandbox.sandbox import Sandbox
from judge.submission.reading import submission_of_text

StrPath = str | os.PathLike[str]


def run(
    file: StrPath,
    problem: StrPath | None = None,
    *,
    seed: int = 0,
    growth: bool = False,
    sandbox: bool = True,
) -> Result:
    """Judges a file. `problem` is a name, a folder or a YAML file; without it, the code decides.

    Raises InputError for a missing file or a malformed problem, and JudgeError if code cannot
    be confined here.
    """
    named = None if problem is None else os.fspath(problem)
    with Sandbox(confined=sandbox) as own:
        return judge_file(own, os.fspath(file), named, seed, growth)


def run_source(
    source: str,
    problem: StrPath | None = None,
    *,
    seed: int = 0,
    growth: bool = False,
    sandbox: bool = True,
) -> Result:
    """Judges code that is given as text, as `run` judges a file."""
    submission = submission_of_text("submission.py", source)
    named = None if problem is None else os.fspath(problem)
    with Sandbox(confined=sandbox) as own:
        return judge_one(own, submission, named, seed, growth)


def problems() -> list[str]:
    """The names of the problems that can be judged, in teaching order."""
    found, broken = catalog.all_problems()
    if broken:
        raise broken[0]
    return [problem.name for problem in found]


def verify(problem: StrPath) -> Verification:
    """Looks for weak or unfair tests, as `judge verify` does."""
    from judge.authoring.verify.run import verify_problem

    return verify_problem(catalog.find_problem(os.fspath(problem)))


def check(problem: str | None = None) -> None:
    """In a notebook: judges the cells that have been run so far, and prints the report."""
    from judge.course.notebook_check import check_notebook

    print(check_notebook(problem), end="")
