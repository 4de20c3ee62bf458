"""Reads an otter notebook: its text, its solution, its starter code and each question's tests."""

import ast
import doctest
import json
import math
import re
from pathlib import Path
from typing import Any, NamedTuple

from judge.base.errors import InputError
from judge.base.files import read_text, read_whole
from judge.base.syntax import parse_quietly
from judge.problem.yaml_reader import Document
from judge.submission.reading import MAX_NOTEBOOK_BYTES

_BOUNDARY = re.compile(r"#\s*(BEGIN|END|ASSIGNMENT)\s+(\w+)[^\n]*(.*)", re.DOTALL | re.IGNORECASE)
_TEST_CONFIG = re.compile(
    r"(?:\"\"\"|\'\'\') *# BEGIN TEST CONFIG(.*?)\n[^\n]*# END TEST CONFIG", re.DOTALL
)
_IGNORED = re.compile(r"(?ms)^[^\n]*# BEGIN IGNORE.*?# END IGNORE[^\n]*$|^[^\n]*# IGNORE *$")
# How `otter assign` turns a solution into what students get.
_FOR_STUDENTS = {
    r"(?ms)^ *# BEGIN SOLUTION NO PROMPT.*?# END SOLUTION[^\n]*\n?": "",
    r"(?ms)^( *)# BEGIN SOLUTION.*?# END SOLUTION[^\n]*": r"\1...",
    r"(?m)^.*# *(SOLUTION NO PROMPT|SEED|BEGIN PROMPT|END PROMPT|IGNORE) *$\n?": "",
    r"(?m)^( *(?:[\w, .\[\]]+ = )?).*# *SOLUTION *$": r"\1...",
}


class OtterTest(NamedTuple):
    """Pieces of code, each with the output that it must give."""

    examples: list[tuple[str, str]]
    is_hidden: bool
    points: float | None


class Question(NamedTuple):
    """A question's settings and its tests."""

    settings: dict[str, Any]
    tests: list[OtterTest]

    @property
    def weights(self) -> list[float]:
        """Each test's points. Those that state none share what the question has left."""
        total, stated = self.settings.get("points"), [test.points for test in self.tests]
        if isinstance(total, list):
            return list(map(float, total))
        if isinstance(total, dict):
            total = total.get("each", 1) * len(stated)
        given = sum(filter(None, stated))
        rest = max(total - given, 0) if total is not None else 0 if given else 1
        return [rest / stated.count(None) if points is None else points for points in stated]


class OtterNotebook:
    """A notebook for `otter assign`, or one with answers whose tests are stored with it."""

    def __init__(self, path: str) -> None:
        self._path = path
        self.settings: dict[str, Any] = {}
        self.questions: list[Question] = []
        self.text: list[str] = []
        self.solution: list[tuple[int, str]] = []  # Each cell with its number.
        self.starter: list[str] = []
        try:
            whole = json.loads(read_whole(path, max_megabytes=MAX_NOTEBOOK_BYTES >> 20))
            self._read_cells(whole["cells"])
            stored = (whole.get("metadata", {}).get("otter") or {}).get("tests") or {}
            if not self.questions:
                self.questions += map(_ok_question, stored.values() or self._tests_beside())
            for question in self.questions:
                if not all(0 <= points < math.inf for points in question.weights):
                    raise ValueError("points must be numbers, and not negative")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(f"{path}: this is not a whole otter notebook: {error}") from None

    def _read_cells(self, cells: list[Any]) -> None:
        inside: set[str] = set()
        for number, cell in enumerate(cells, 1):
            text, kind = "".join(cell["source"]), cell["cell_type"]
            fenced = re.fullmatch(r"```otter\s(.*)```", text.strip(), re.DOTALL)
            setting = fenced[1] if fenced else text * (kind == "raw")
            if found := _BOUNDARY.match(setting.strip()):
                edge, block = found[1].upper(), found[2].upper()
                inside = inside | {block} if edge == "BEGIN" else inside - {block}
                settings = self._yaml(found[3], number)
                self.settings |= settings if edge == "ASSIGNMENT" else {}
                self.questions += [Question(settings, [])] * (
                    (edge, block) == ("BEGIN", "QUESTION")
                )
            elif re.match(r"\s*(<!--)?\s*##? *Ignore *(##)?\s*$", text.partition("\n")[0], re.I):
                continue
            elif kind == "code" and "TESTS" in inside:
                self.questions[-1].tests.append(self._test(cell, text, number))
            elif kind == "code":
                self.solution += [(number, text)] * ("PROMPT" not in inside)
                for pattern, blank in _FOR_STUDENTS.items():
                    text = re.sub(pattern, blank, text)
                self.starter.append(text)
            elif kind == "markdown" and not inside & {"SOLUTION", "TESTS"}:
                self.text += [text] * ("**SOLUTION" not in text)

    def _test(self, cell: Any, text: str, number: int) -> OtterTest:
        config = _TEST_CONFIG.search(text)
        settings = self._yaml(config[1], number) if config else {}
        is_hidden = bool(settings.get("hidden") or re.match(r"\s*#+ *HIDDEN", text, re.IGNORECASE))
        outputs = (
            one.get("text") or one.get("data", {}).get("text/plain") for one in cell["outputs"]
        )
        shown = "".join("".join(output) for output in outputs if output)
        code = _IGNORED.sub("", _TEST_CONFIG.sub("", text))
        return OtterTest([(code, shown)], is_hidden, settings.get("points"))

    def _yaml(self, text: str, number: int) -> dict[str, Any]:
        value = Document(text.encode(), f"{self._path}, cell {number}").value
        return value if isinstance(value, dict) else {}

    def _tests_beside(self) -> list[Any]:
        """The variable `test` in each file of the folder `tests`. No file is run."""
        files = sorted(Path(self._path).parent.glob("tests/*.py"))
        trees = (parse_quietly(read_text(str(file), max_megabytes=1)) for file in files)
        nodes = (
            node for tree in trees if tree for node in tree.body if isinstance(node, ast.Assign)
        )
        return [
            ast.literal_eval(one.value) for one in nodes if ast.unparse(one.targets[0]) == "test"
        ]


def _ok_question(stored: Any) -> Question:
    if isinstance(stored, str):
        raise ValueError("its tests are compiled, so import the notebook that they were made from")
    tests = [
        OtterTest(
            [(one.source, one.want) for one in doctest.DocTestParser().get_examples(case["code"])],
            bool(case.get("hidden")),
            case.get("points"),
        )
        for suite in stored["suites"]
        for case in suite["cases"]
    ]
    return Question(stored, tests)
