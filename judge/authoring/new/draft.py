"""The folder of a problem that is being written, and the text of its YAML."""

import math
import os
import re
import shutil
import statistics
import textwrap
import time
from collections.abc import Callable, Iterable
from importlib.util import find_spec
from typing import Any

from judge.authoring.casefile import scalar
from judge.authoring.new.declare import Spec
from judge.authoring.new.solution import Solution
from judge.base.errors import InputError, ProblemCodeError
from judge.base.files import make_folder, write_whole
from judge.checking.checks import Checks
from judge.grading.grader import Grader
from judge.inputs.draw import Collector, fill_seeded
from judge.model import Case, Problem
from judge.problem.catalog import SPEC_FILE
from judge.problem.parse import parse_problem
from judge.problem.schema import FORMAT
from judge.sandbox.sandbox import Sandbox
from judge.suite.reference import Reference
from judge.values.places import parts_of

SCHEMA_FILE = "problem.schema.json"
_MAX_SECONDS = 20
_TRIAL_CASES = (30, 1000)  # Most drafts fail within the first few.


_ENOUGH_ALLOWED = 5  # With fewer, another seed might find none.


class Draft:
    """Each kind of problem fills it in. `notices` are for the author to read afterwards."""

    def __init__(
        self, folder: str, solution: Solution, examples: list[str], sandbox: Sandbox
    ) -> None:
        self.folder, self.solution, self.examples, self.sandbox = (
            folder,
            solution,
            examples,
            sandbox,
        )
        self.notices: list[str] = []
        title = os.path.basename(folder).replace("-", " ").replace("_", " ").capitalize()
        self._common: Spec = {
            "format": FORMAT,
            "title": title,
            "reference": "reference.py",
            "statement": "statement.md" * bool(solution.statement.strip()),
            "packages": solution.packages,
            "helpers": solution.helpers,
            "files": solution.data_files,
            "may_raise": solution.raised,
        }
        self.save("reference.py", solution.file.source)
        if self._common["statement"]:
            self.save("statement.md", solution.statement)
        for name in (*solution.data_files, *solution.helpers):
            make_folder(os.path.dirname(os.path.join(folder, name)))
            shutil.copyfile(solution.beside(name), os.path.join(folder, name))

    def require_packages(self) -> None:
        for name in (name for name in self.solution.packages if not find_spec(name)):
            fix = f"install it, or put {name}.py beside the solution"
            raise InputError(
                f"{self.solution.path}: it imports {name}, which is not installed: {fix}"
            )

    def save(self, filename: str, text: str) -> None:
        write_whole(os.path.join(self.folder, filename), text.encode())

    def load(self, spec: Spec) -> Problem:
        """Its `cases` are text, each as it follows a dash."""
        whole = {key: value for key, value in (self._common | spec).items() if value}
        text = f"# yaml-language-server: $schema=../{SCHEMA_FILE}\n{_as_yaml(whole)}"
        self.save(SPEC_FILE, text)
        return parse_problem(text.encode(), os.path.join(self.folder, SPEC_FILE))[0]

    def reference(self, problem: Problem) -> Reference:
        return Reference(Checks(problem, self.sandbox), hurried=True)

    def finish(self, spec: Spec) -> None:
        """Raises if the reference cannot answer its cases."""
        with Grader(self.load(spec), self.sandbox) as grader:
            _ = grader.cases

    def finish_first(self, specs: Iterable[Spec], attempt: Callable[[Spec], None]) -> None:
        """Tries each until one works. Raises InputError with what was wrong with the first."""
        reasons, tried, deadline = [], set(), time.monotonic() + _MAX_SECONDS
        for spec in specs:
            if time.monotonic() > deadline:
                break
            try:
                if repr(spec) not in tried:
                    tried.add(repr(spec))
                    return attempt(spec)
            except (ProblemCodeError, InputError) as error:
                reasons.append(reason_of(error))
        raise InputError(
            f"{self.solution.path}: no inputs were found that this always answers. At first, "
            f"{reasons[0]}. Give fuller type hints, or valid inputs with --example."
        )


def reason_of(error: Exception) -> str:
    reason = re.sub(r"^\S+: |\.$|\. If that is right.*", "", str(error))
    return re.sub(r"The limit is (.*)", r"It must answer in a tenth of the time limit, \1", reason)


def trial_cases(problem: Problem, reference: Reference) -> list[Case]:
    """Many more than the problem will draw. Raises ProblemCodeError if one has no answer."""
    blocks, cases = [block for block in problem.inputs.blocks if not block.large], list[Case]()
    for count, block in ((count, block) for count in _TRIAL_CASES for block in blocks):
        collector = Collector(problem, reference.domain, block._replace(cases=count // len(blocks)))
        fill_seeded(collector, "draft")
        if problem.inputs.filter and len(collector.found) < min(count, _ENOUGH_ALLOWED):
            raise ProblemCodeError("the reference fails on nearly all inputs")
        cases += map(reference.case_for, collector.found)
    return cases


def tolerance_for(values: list[Any]) -> Spec:
    floats = [abs(part) for _, part in parts_of(values) if isinstance(part, float | complex)]
    # For results near zero, but far below the usual size, or 0.0 would always do.
    usual = statistics.median([size for size in floats if 0 < size < math.inf] or [1])
    absolute = float(f"1e{min(round(math.log10(usual)), 0) - 9}")
    return {"tolerance": {"relative": 1e-6, "absolute": absolute}} if floats else {}


def steps_entry(name: str, steps: str, *, visible: bool) -> str:
    lines = [f"name: {scalar(name)}", *["visible: true"] * visible, "steps: |"]
    return "\n".join([*lines, textwrap.indent(textwrap.dedent(steps).strip(), "  ")])


def _as_yaml(spec: Spec) -> str:
    lines = []
    for key in sorted(spec, key=lambda key: (key in ("cases", "random"), key == "random")):
        value = spec[key]
        if key == "arguments":
            lines += [f"{key}:", *(f"  {name}: {_flow(entry)}" for name, entry in value.items())]
        elif key == "leave_out" or (key == "tests" and value[1:]):
            lines += [f"{key}:", *(f"  - {_flow(item)}" for item in value)]
        elif key in ("cases", "random"):
            entries = (one if isinstance(one, str) else _block(one) for one in value)
            lines += [f"{key}:", *("  - " + textwrap.indent(one, "    ")[4:] for one in entries)]
        else:
            lines.append(f"{key}: {_flow(value)}")
    return "".join(f"{line}\n" for line in lines)


def _block(block: Spec) -> str:
    if "methods" not in block:
        return _flow(block)
    lines = [f"{key}: {_flow(value)}" for key, value in block.items() if key != "methods"]
    methods = (f"  {name}: {_flow(types)}" for name, types in block["methods"].items())
    return "\n".join([*lines, "methods:", *methods])


def _flow(value: Any) -> str:
    if isinstance(value, dict) and list(value) == ["type"] and isinstance(value["type"], str):
        return _flow(value["type"])
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    return scalar(value) if isinstance(value, str) else str(value).lower()
