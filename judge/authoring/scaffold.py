"""Writes a working problem from a solution."""

import ast
import keyword
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from judge.authoring.casefile import case_entry
from judge.authoring.draft import as_yaml, choose_function, drafts, return_kind
from judge.authoring.inference import interval_ends
from judge.cases.collector import Collector
from judge.cases.draw import fill_seeded
from judge.cases.places import parts_of
from judge.errors import InputError, ProblemCodeError
from judge.files import write_whole
from judge.judging.examiner import arguments_after
from judge.judging.grader import Grader
from judge.judging.oracle import Oracle
from judge.judging.records import Case
from judge.problem.catalog import SPEC_FILE
from judge.problem.domain import Domain
from judge.problem.load import load_problem
from judge.problem.model import Problem
from judge.problem.schema import schema_text
from judge.sandbox.sandbox import Sandbox
from judge.source import parse_quietly
from judge.submission.model import Submission
from judge.values.codec import Series, decode, encode
from judge.values.compare import check_type
from judge.values.kinds import spell

_SCHEMA_FILE = "problem.schema.json"
_RANDOM_CASES = 100
_TRIAL_CASES = 1000
_PLACEHOLDER = '''def {function}(numbers: list[int]) -> int:
    """Return the sum of the numbers."""
    return sum(numbers)
'''
_SURVIVAL_FILTER = '''"""Keeps what the reference can answer. Replace it with the real rule."""

from reference import {function}


def accept(*arguments):
    try:
        {function}(*arguments)
    except Exception:
        return False
    return True
'''


def create_problem(name: str, solution: Submission | None, function: str | None) -> Problem:
    """Writes problems/NAME, whole or not at all."""
    if not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise InputError(f"{name}: a problem's name may hold letters, digits, - and _")
    folder = os.path.join("problems", name)
    if os.path.lexists(folder):
        raise InputError(f"{folder}: this already exists: choose another name")
    solution = solution or _placeholder(name, function)
    if solution.unusable:
        raise InputError(solution.unusable)
    with tempfile.TemporaryDirectory(prefix="judge-") as scratch, Sandbox() as sandbox:
        draft = os.path.join(scratch, name)
        os.mkdir(draft)
        _Writer(draft, solution, function, sandbox).write()
        try:
            shutil.copytree(draft, folder, ignore=shutil.ignore_patterns("__pycache__"))
        except OSError as error:
            raise InputError(f"{folder}: cannot write the folder: {error.strerror}") from None
    write_whole(os.path.join("problems", _SCHEMA_FILE), schema_text("problem").encode())
    return load_problem(os.path.join(folder, SPEC_FILE))


def _placeholder(name: str, function: str | None) -> Submission:
    function = function or re.sub(r"\W", "_", name)
    if not function.isidentifier() or keyword.iskeyword(function) or function == "sum":
        function = "solve"
    return Submission("reference.py", _PLACEHOLDER.format(function=function))


class _Writer:
    def __init__(
        self, folder: str, solution: Submission, asked: str | None, sandbox: Sandbox
    ) -> None:
        self._folder, self._solution, self._sandbox = folder, solution, sandbox
        tree = parse_quietly(solution.source)
        if tree is None:
            raise InputError(f"{solution.path}: this is not valid Python: run it to see where")
        self._tree, self._name = tree, os.path.basename(folder)
        self._function = choose_function(tree, solution.path, self._name, asked)

    def write(self) -> None:
        self._save("reference.py", self._solution.source)
        statement = ast.get_docstring(self._function) or f"Write `{self._function.name}`."
        self._save("statement.md", statement + "\n")
        reasons = []
        for spec in self._specs():
            try:
                return self._try(spec | {"statement": "statement.md"})
            except (ProblemCodeError, InputError) as error:
                reasons.append(re.sub(r"^\S+: ", "", str(error)))
        raise InputError(f"{self._solution.path}: no problem can be made of this: {reasons[0]}")

    def _specs(self) -> Iterator[dict[str, Any]]:
        every = drafts(self._tree, self._function, self._solution.path, self._name)
        specs = list({repr(spec): spec for spec in every}.values())
        names = list(specs[0].get("arguments", {}))
        rules = [f"{names[low]} <= {names[high]}" for low, high in interval_ends(names)]
        if rules:
            self._save(
                "filter.py", f"def accept({', '.join(names)}):\n    return {' and '.join(rules)}\n"
            )
        yield from (spec | ({"filter": "filter.py"} if rules else {}) for spec in specs)
        self._save("filter.py", _SURVIVAL_FILTER.format(function=self._function.name))
        yield from (spec | {"filter": "filter.py"} for spec in specs if "'max'" in repr(spec))

    def _try(self, spec: dict[str, Any]) -> None:
        """Raises if the reference cannot answer what this spec allows."""
        problem = self._load(as_yaml(spec | {"random": _RANDOM_CASES}))
        collector = Collector(Domain(problem), {"count": _TRIAL_CASES})
        fill_seeded(collector, "draft")
        with Grader(problem, self._sandbox) as grader:
            oracle = Oracle(grader.examiner, self._sandbox, hurried=True)
            with oracle.runner:
                cases = [oracle.case_for(arguments) for arguments in collector.found]
                answered = [case for case in cases if not case.raises]
                if len(answered) * 5 < len(cases) or not cases:
                    raise ProblemCodeError("the reference raises an exception on most inputs")
                spec = spec | self._observed(problem, oracle, answered)
        example = sorted(answered, key=lambda case: len(case.arguments))[len(answered) // 5]
        entry = case_entry(problem.function, example._replace(name="example", visible=True))
        problem = self._load(as_yaml(spec | {"random": _RANDOM_CASES}) + f"cases:\n  - {entry}\n")
        with Grader(problem, self._sandbox) as grader:
            _ = grader.cases

    def _observed(self, problem: Problem, oracle: Oracle, cases: list[Case]) -> dict[str, Any]:
        """What the reference's results say about how to compare them."""
        values = [decode(case.expected) for case in cases]
        values = [value.items if isinstance(value, Series) else value for value in values]
        found: dict[str, Any] = {}
        if all(value is None for value in values):
            found["in_place"] = self._changed_parameters(problem, oracle, cases)
        elif (kind := return_kind(self._function)) and not any(
            check_type(one, kind) for one in values
        ):
            found["returns"] = spell(kind)
        if any(isinstance(part, float | complex) for _, part in parts_of(values)):
            found["compare"] = {"tolerance": 1e-6}
        return found

    def _changed_parameters(self, problem: Problem, oracle: Oracle, cases: list[Case]) -> list[str]:
        changed = set()
        for case in cases[:_RANDOM_CASES]:
            outcome = oracle.runner.call(case.arguments, send_arguments=True)
            with suppress(ValueError):
                pairs = enumerate(
                    zip(decode(case.arguments), arguments_after(case.arguments, outcome))
                )
                changed |= {at for at, (old, new) in pairs if encode(old) != encode(new)}
        if not changed:
            raise ProblemCodeError(f"{problem.function} returns nothing, and changes no argument")
        return [problem.parameter(at) for at in sorted(changed)]

    def _load(self, text: str) -> Problem:
        self._save(SPEC_FILE, f"# yaml-language-server: $schema=../{_SCHEMA_FILE}\n{text}")
        return load_problem(os.path.join(self._folder, SPEC_FILE))

    def _save(self, filename: str, text: str) -> None:
        write_whole(os.path.join(self._folder, filename), text.encode())
