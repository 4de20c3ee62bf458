"""Writes a working problem from a solution."""

import ast
import keyword
import os
import re
import shutil
import tempfile
from importlib.util import find_spec
from pathlib import Path

from judge.authoring.new.classes import ClassWriter
from judge.authoring.new.draft import SCHEMA_FILE, Draft
from judge.authoring.new.function import FunctionWriter
from judge.authoring.new.program import write_program, write_variables
from judge.authoring.new.solution import Solution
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


def create_problem(
    name: str,
    solution: Submission | None,
    function: str | None,
    examples: list[str],
    is_program: bool,
) -> tuple[Problem, list[str]]:
    """Writes problems/NAME, whole or not at all. Also gives what the author should know."""
    if not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise InputError(f"{name}: a problem's name may hold letters, digits, - and _")
    folder = os.path.join("problems", name)
    if os.path.lexists(folder):
        raise InputError(f"{folder}: this already exists: choose another name")
    solution = solution or _placeholder(name, function)
    if solution.unusable:
        raise InputError(solution.unusable)
    with tempfile.TemporaryDirectory(prefix="judge-") as scratch, Sandbox() as sandbox:
        os.mkdir(home := os.path.join(scratch, name))
        draft = Draft(home, Solution(solution, name, function, is_program), examples, sandbox)
        _write(draft, is_program)
        if "filter.py" not in read_text(
            os.path.join(home, SPEC_FILE), max_megabytes=MAX_FILE_MEGABYTES
        ):
            Path(home, "filter.py").unlink(missing_ok=True)
        try:
            shutil.copytree(home, folder, ignore=shutil.ignore_patterns("__pycache__"))
        except OSError as error:
            raise InputError(f"{folder}: cannot write the folder: {error.strerror}") from None
    write_whole(os.path.join("problems", SCHEMA_FILE), schema_text("problem").encode())
    return load_problem(os.path.join(folder, SPEC_FILE)), draft.notices


def _placeholder(name: str, function: str | None) -> Submission:
    function = function or re.sub(r"\W", "_", name)
    if not function.isidentifier() or keyword.iskeyword(function) or function == "sum":
        function = "solve"
    return Submission("reference.py", _PLACEHOLDER.format(function=function))


def _write(draft: Draft, is_program: bool) -> None:
    solution = draft.solution
    for name in (name for name in solution.packages if not find_spec(name)):
        fix = f"install it, or put {name}.py beside the solution"
        raise InputError(f"{solution.path}: it imports {name}, which is not installed: {fix}")
    prints = "print(" in solution.text or "stdout" in solution.text
    if isinstance(solution.subject, ast.FunctionDef):
        FunctionWriter(draft, solution.subject).write()
    elif solution.subject:
        ClassWriter(draft, solution.subject).write()
    elif is_program or solution.reads_input or (prints and not solution.file.cells):
        write_program(draft)
    else:
        write_variables(draft)
    if re.search(r"\brandom\b|\brand(int|range)\(", solution.text):
        draft.notices.append(
            "The solution draws random numbers. To accept other ways to draw them, write a "
            "`checker`."
        )
