"""Writes a working problem from a solution."""

import ast
import keyword
import math
import os
import re
import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from judge.authoring.casefile import case_entry
from judge.authoring.inference import interval_ends
from judge.authoring.new.draft import as_yaml, choose_function, drafts, return_kind
from judge.base.errors import InputError, ProblemCodeError
from judge.base.files import write_whole
from judge.base.syntax import parse_quietly
from judge.checking.channels import changes_to
from judge.checking.checks import Checks
from judge.grading.grader import Grader
from judge.inputs.draw import Collector, fill_seeded
from judge.model import Block, Case, Problem, Submission, call_script, steps_of
from judge.problem.catalog import SPEC_FILE, load_problem
from judge.problem.schema import schema_text
from judge.sandbox.sandbox import Sandbox
from judge.suite.reference import Reference
from judge.values.declared import check_type
from judge.values.kinds import spell
from judge.values.places import parts_of
from judge.values.types.iterated import read_out

_SCHEMA_FILE = "problem.schema.json"
_RANDOM_CASES = 100
_TRIAL_CASES = (30, 1000)  # Most drafts fail within the first few.
_MAX_SECONDS = 20
_ITEMS_OF_AN_ENDLESS_GENERATOR = 50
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
        reasons, extra = [], {"statement": "statement.md"}
        deadline = time.monotonic() + _MAX_SECONDS
        for spec in self._specs():
            for limits in ({}, {"limits": {"items": _ITEMS_OF_AN_ENDLESS_GENERATOR}}):
                try:
                    return self._try(spec | limits | extra)
                except (ProblemCodeError, InputError) as error:
                    reasons.append(re.sub(r"^\S+: ", "", str(error)))
                if "yield" not in self._solution.source:
                    break
            if time.monotonic() > deadline:
                break
        raise InputError(
            f"{self._solution.path}: no inputs were found that this always answers. At first, "
            f"{reasons[0].removesuffix('.')}. Give fuller type hints, or run "
            f"`judge new {self._name}` for a template and write its cases."
        )

    def _specs(self) -> Iterator[dict[str, Any]]:
        every = drafts(self._tree, self._function, self._solution.path, self._name)
        specs = list({repr(spec): spec for spec in every}.values())
        names = [parameter.arg for parameter in self._function.args.args]
        rules = [f"{names[low]} <= {names[high]}" for low, high in interval_ends(names)]
        in_order = f"def accept({', '.join(names)}):\n    return {' and '.join(rules)}\n"
        for spec in specs:
            filtered = rules and len(spec.get("arguments", ())) == len(names)
            if filtered:
                self._save("filter.py", in_order)
            yield spec | ({"filter": "filter.py"} if filtered else {})
        self._save("filter.py", _SURVIVAL_FILTER.format(function=self._function.name))
        small = {"filter": "filter.py", "random": [{"count": _RANDOM_CASES}]}
        for spec in specs:
            if any("max" in entry for entry in spec.get("arguments", {}).values()):
                yield spec | small

    def _try(self, spec: dict[str, Any]) -> None:
        """Raises if the reference cannot answer what this spec allows."""
        spec = spec | {"random": spec.get("random", _RANDOM_CASES)}
        problem = self._load(as_yaml(spec))
        with Reference(Checks(problem, self._sandbox), hurried=True) as reference:
            for count in _TRIAL_CASES:
                collector = Collector(reference.domain, Block(cases=count))
                fill_seeded(collector, "draft")
                cases = [
                    reference.case_for(problem.script_for(arguments))
                    for arguments in collector.found
                ]
            answered = [case for case in cases if not case.raises]
            if len(answered) * 5 < len(cases) or not cases:
                raise ProblemCodeError("the reference raises an exception on most inputs")
            spec = spec | self._observed(problem, reference, answered)
        example = sorted(answered, key=lambda case: len(case.script))[len(answered) // 5]
        entry = case_entry(example._replace(name="example", visible=True))
        problem = self._load(as_yaml(spec) + f"cases:\n  - {entry}\n")
        with Grader(problem, self._sandbox) as grader:
            _ = grader.cases

    def _observed(
        self, problem: Problem, reference: Reference, cases: list[Case]
    ) -> dict[str, Any]:
        """What the reference's results say about how to compare them."""
        values = [read_out(case.steps[-1].returned) for case in cases]
        found: dict[str, Any] = {}
        if all(value is None for value in values):
            found["in_place"] = self._changed_parameters(problem, reference, cases)
        elif (kind := return_kind(self._tree, self._function)) and not any(
            check_type(one, kind) for one in values
        ):
            found["returns"] = spell(kind)
        if floats := [
            abs(part) for _, part in parts_of(values) if isinstance(part, float | complex)
        ]:
            # For results near zero, but far below the usual size, or 0.0 would always do.
            usual = statistics.median([size for size in floats if 0 < size < math.inf] or [1])
            absolute = float(f"1e{min(round(math.log10(usual)), 0) - 9}")
            found["compare"] = {"tolerance": {"relative": 1e-6, "absolute": absolute}}
        return found

    def _changed_parameters(
        self, problem: Problem, reference: Reference, cases: list[Case]
    ) -> list[str]:
        changed: set[int] = set()
        for case in cases[:_RANDOM_CASES]:
            arguments = steps_of(case.script)[0].arguments
            script = call_script(problem.function, arguments, watch_arguments=True)
            with suppress(ValueError):
                changed |= changes_to(steps_of(script)[0], reference.runner.run(script).last).keys()
        if not changed:
            raise ProblemCodeError(f"{problem.function} returns nothing, and changes no argument")
        return [problem.parameter(at) for at in sorted(changed)]

    def _load(self, text: str) -> Problem:
        self._save(SPEC_FILE, f"# yaml-language-server: $schema=../{_SCHEMA_FILE}\n{text}")
        return load_problem(os.path.join(self._folder, SPEC_FILE))

    def _save(self, filename: str, text: str) -> None:
        write_whole(os.path.join(self._folder, filename), text.encode())
