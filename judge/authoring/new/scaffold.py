"""Writes a working problem from a solution."""

import ast
import keyword
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from judge.authoring.new.classes import ClassWriter
from judge.authoring.new.draft import SCHEMA_FILE, Draft
from judge.authoring.new.function import FunctionWriter
from judge.authoring.new.program import write_program, write_variables
from judge.authoring.new.solution import Solution
from judge.authoring.new.tests import write_from_tests
from judge.authoring.verify.answers import READS_THE_CLOCK, WITHOUT_THE_CLOCK, reads_the_clock
from judge.base.errors import InputError
from judge.base.files import read_text, write_whole
from judge.model import MAX_FILE_MEGABYTES, Problem, Submission
from judge.problem.catalog import SPEC_FILE, load_problem
from judge.problem.schema import schema_text
from judge.sandbox.sandbox import Sandbox

_PLACEHOLDER = '''def {function}(numbers: list[int]) -> int:
    """Return the sum of the numbers."""
    return sum(numbers)
'''


class Wishes(NamedTuple):
    """What the author says of the solution, where the judge would have to guess."""

    function: str | None
    examples: list[str]
    is_program: bool
    tests: list[str]
    module: str | None


def create_problem(
    name: str, solution: Submission | None, wishes: Wishes
) -> tuple[Problem, list[str]]:
    """Writes problems/NAME, whole or not at all. Also gives what the author should know."""
    solution = solution or _placeholder(name, wishes.function)
    if solution.unusable:
        raise InputError(solution.unusable)
    is_whole_file = wishes.is_program or bool(wishes.tests)
    with new_folder(name) as home, Sandbox() as sandbox:
        read = Solution(solution, name, wishes.function, is_whole_file, wishes.examples)
        draft = Draft(home, read, wishes.examples, sandbox)
        _write(draft, wishes)
        spec = read_text(os.path.join(home, SPEC_FILE), max_megabytes=MAX_FILE_MEGABYTES)
        if "filter.py" not in spec:
            Path(home, "filter.py").unlink(missing_ok=True)
    return load_problem(os.path.join("problems", name, SPEC_FILE)), draft.notices


@contextmanager
def new_folder(name: str) -> Iterator[str]:
    """A scratch folder, which becomes problems/NAME unless an exception is raised."""
    if not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise InputError(f"{name}: a problem's name may hold letters, digits, - and _")
    folder = os.path.join("problems", name)
    if os.path.lexists(folder):
        raise InputError(f"{folder}: this already exists: choose another name")
    with tempfile.TemporaryDirectory(prefix="judge-") as scratch:
        os.mkdir(home := os.path.join(scratch, name))
        yield home
        try:
            shutil.copytree(home, folder, ignore=shutil.ignore_patterns("__pycache__"))
        except OSError as error:
            raise InputError(f"{folder}: cannot write the folder: {error.strerror}") from None
    write_whole(os.path.join("problems", SCHEMA_FILE), schema_text("problem").encode())


def _placeholder(name: str, function: str | None) -> Submission:
    function = function or re.sub(r"\W", "_", name)
    if not function.isidentifier() or keyword.iskeyword(function) or function == "sum":
        function = "solve"
    return Submission("reference.py", _PLACEHOLDER.format(function=function))


def _write(draft: Draft, wishes: Wishes) -> None:
    solution = draft.solution
    draft.require_packages()
    if wishes.tests:
        write_from_tests(draft, wishes.tests, wishes.module)
        return
    prints = "print(" in solution.text or "stdout" in solution.text
    if isinstance(solution.subject, ast.FunctionDef):
        FunctionWriter(draft, solution.subject).write()
    elif solution.subject:
        ClassWriter(draft, solution.subject).write()
    elif wishes.is_program or solution.reads_input or (prints and not solution.file.cells):
        write_program(draft)
    else:
        write_variables(draft)
    if reads_the_clock(solution.text):
        draft.notices.append(f"{READS_THE_CLOCK} {WITHOUT_THE_CLOCK}")
    if re.search(r"\brandom\b|\brand(int|range)\(", solution.text):
        draft.notices.append(
            "The solution draws random numbers. To accept other ways to draw them, write a "
            "`checker`."
        )
