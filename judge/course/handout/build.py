"""Puts a handout together."""

import os
import re
from collections.abc import Sequence
from contextlib import closing

from judge.base.errors import InputError
from judge.base.files import make_folder, write_whole
from judge.checking.checks import Checks
from judge.course.handout.classroom import classroom_files
from judge.course.handout.pages import answer_files, readme, starter_text, statement_page
from judge.course.handout.problem_copy import ProblemCopy, as_yaml
from judge.model import Assignment, Problem
from judge.problem.catalog import HANDOUT_FILE, HANDOUT_FOLDER
from judge.sandbox.sandbox import Sandbox
from judge.suite.examples import with_answered_examples
from judge.suite.suite import load_cases, refuse_handout


def write_handout(
    folder: str,
    assignment: Assignment,
    problems: Sequence[Problem],
    *,
    notebook: bool,
    classroom: bool,
) -> list[str]:
    """Gives what the instructor should know. The folder must be new, so that nothing else is in
    it."""
    if os.path.lexists(folder) and (not os.path.isdir(folder) or os.listdir(folder)):
        raise InputError(f"{folder}: this already exists: choose a new folder, or remove it first")
    files, notices = classroom_files(assignment, problems) if classroom else {}, []
    untried = []
    with Sandbox() as sandbox:
        for problem in problems:
            refuse_handout(problem)
            with closing(Checks(problem, sandbox)) as checks:
                copy = ProblemCopy(problem, load_cases(checks, 0), load_cases(checks, None))
            notices += copy.notices + [f"{problem.name}: it has no case that students may see."] * (
                not copy.cases
            )
            untried += [problem.name] * (not copy.cases)
            home = f"{HANDOUT_FOLDER}/problems/{problem.name}"
            files |= {f"{home}/{name}": data for name, data in copy.files.items()}
            helpers = {
                f"{name}.py": text.encode() for name, text in problem.environment.helpers.items()
            }
            for name, data in {**problem.environment.files, **helpers}.items():
                if files.setdefault(name, data) != data:
                    raise InputError(
                        f"{problem.path}: another problem has a different {name}: rename one"
                    )
    for name, data in (files | _texts(assignment, problems, notebook, untried)).items():
        make_folder(os.path.dirname(path := os.path.join(folder, name)))
        write_whole(path, data)
    return notices


def _texts(
    assignment: Assignment, problems: Sequence[Problem], notebook: bool, untried: list[str]
) -> dict[str, bytes]:
    problems = list(map(with_answered_examples, problems))
    stem = re.sub(r"\W", "_", assignment.name or "solution")
    answers = answer_files(stem, problems, notebook=notebook)
    texts = {f"{one.name}.md": statement_page(one) for one in problems}
    for file in dict.fromkeys(answers.values()):
        texts[file] = starter_text(
            file, assignment.title, [one for one in problems if answers[one.name] == file]
        )
    texts["README.md"] = readme(assignment, problems, answers, untried)
    points = {
        f"{HANDOUT_FOLDER}/problems/{name}": value for name, value in assignment.points.items()
    }
    texts[HANDOUT_FILE] = as_yaml({"format": 1, "title": assignment.title, "problems": points})
    return {name: text.encode() for name, text in texts.items()}
