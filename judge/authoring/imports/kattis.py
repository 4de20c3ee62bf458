"""Writes a problem from a package in the Kattis problem format."""

import math
import os
import re
from contextlib import closing
from pathlib import Path
from typing import Any

from judge.authoring.casefile import quoted, scalar
from judge.authoring.new.declare import Spec
from judge.authoring.new.draft import Draft, reason_of
from judge.authoring.new.solution import Solution
from judge.authoring.verify.samples import FOLDERS
from judge.base.errors import InputError, ProblemCodeError
from judge.base.files import make_folder, read_text, read_whole
from judge.checking.checks import Checks
from judge.model import MAX_FILE_MEGABYTES
from judge.problem.yaml_reader import Document
from judge.sandbox.sandbox import Sandbox
from judge.submission.reading import read_submission
from judge.suite.reference import Reference

_ROOM_FOR_DATA = (MAX_FILE_MEGABYTES << 20) * 3 // 4  # Escapes take up the rest of problem.yaml.
_TRIAL_MS, _TIME_MARGIN, _LEAST_MS = 10_000, 5, 1000
_TEX = {
    r"(?<!\\)%.*|\\problemname\{.*?\}|\\noindent": "",
    r"\\(?:sub)?section\*?\{(.*?)\}": r"## \1\n",
    r"\\texttt\{(.*?)\}": r"`\1`",
    r"\\(?:emph|textit)\{(.*?)\}": r"*\1*",
    r"\\textbf\{(.*?)\}": r"**\1**",
    r"\\\((.*?)\\\)": r"$\1$",
    r"\\(?:begin|end)\{(?:itemize|enumerate)\}": "",
    r"(?m)^\s*\\item\b": "-",
}
_MAX_SECONDS = 3600


def is_package(path: str) -> bool:
    return Path(path, "problem.yaml").is_file() and Path(path, "data").is_dir()


def import_package(path: str, home: str, sandbox: Sandbox) -> list[str]:
    """Fills the folder `home`, and gives a list of what was not carried over."""
    package = _Package(Path(path))
    reasons = []
    for file in sorted(package.root.glob("submissions/accepted/*.py")):
        try:
            return package.write(file, home, sandbox)
        except (InputError, ProblemCodeError) as error:
            reasons.append(f"{file.name}: {reason_of(error)}")
    why = f"none there passes its cases here. {reasons[0]}" if reasons else "it has none"
    raise InputError(f"{path}: a Python solution is needed in submissions/accepted, and {why}")


class _Package:
    def __init__(self, root: Path) -> None:
        self.root, self._config = root, _settings(root / "problem.yaml")
        kind = f"{self._config.get('type')} {self._config.get('validation')}"
        if unsupported := re.search("interactive|multi-pass|submit-answer", kind):
            raise InputError(f"{root}: the judge cannot run {unsupported[0]} problems")
        self._is_scored, self._lost = "scoring" in kind, list[str]()
        self._spec = self._cases() | {"compare": self._comparison(), "title": self._title()}
        self._statement = self._read_statement()

    def write(self, solution: Path, home: str, sandbox: Sandbox) -> list[str]:
        file = read_submission(str(solution))
        draft = Draft(home, Solution(file, "", None, is_program=True), [], sandbox)
        draft.save("statement.md", self._statement)
        spec = self._spec | {"statement": "statement.md", "limits": {"time_ms": _TRIAL_MS}}
        problem = draft.load(spec)
        with closing(Checks(problem, sandbox)) as checks, Reference(checks) as reference:
            scripts = [reference.stored_case(case).script for case in problem.cases]
            slowest = max(reference.runner.run(script).seconds for script in scripts)
        draft.finish(spec | {"limits": self._limits(slowest)})
        for sample in sorted(self.root.glob("submissions/*/*.py")):
            is_python_2 = "py2" in sample.stem or b"python2" in sample.read_bytes()[:100]
            if sample.parent.name in FOLDERS and not is_python_2:
                make_folder(os.path.join(home, "submissions", sample.parent.name))
                draft.save(str(sample.relative_to(self.root)), read_submission(str(sample)).source)
        return self._lost

    def _title(self) -> str:
        name = self._config.get("name") or self.root.resolve().name
        return str(name.get("en") or next(iter(name.values())) if isinstance(name, dict) else name)

    def _cases(self) -> Spec:
        data, room, cases, groups = self.root / "data", _ROOM_FOR_DATA, [], {}
        inputs = [one for part in ("sample", "secret") for one in (data / part).rglob("*.in")]
        kept = set()
        for one in sorted(inputs, key=lambda one: one.stat().st_size):
            if not one.with_suffix(".ans").is_file():
                raise InputError(f"{one}: this has no .ans file beside it")
            room -= one.stat().st_size + one.with_suffix(".ans").stat().st_size
            kept |= {one} if room >= 0 else set()
        if too_large := [str(one.relative_to(data)) for one in inputs if one not in kept]:
            self._lost.append(
                f"These cases are too large for problem.yaml: {', '.join(too_large)}."
            )
        for one in sorted(kept):
            name, (group, weight) = one.relative_to(data).with_suffix(""), self._group_of(one)
            stdin, stdout = (quoted(_text(file)) for file in (one, one.with_suffix(".ans")))
            visible = ", visible: true" * (name.parts[0] == "sample")
            head = f"name: {scalar(name.as_posix())}, group: {scalar(group)}{visible}"
            cases.append(f"{{{head}, stdin: {stdin}, stdout: {stdout}}}")
            groups[scalar(group)] = weight
        if not cases:
            raise InputError(f"{data}: there are no .in files under sample or secret")
        return {"groups": groups, "cases": cases}

    def _group_of(self, case: Path) -> tuple[str, float]:
        """Without scoring, Kattis accepts a solution only if it passes every case."""
        parts = case.relative_to(self.root / "data").parts
        if not self._is_scored or parts[0] == "sample":
            return ("sample", 0) if self._is_scored else ("all", 1)
        folder = self.root.joinpath("data", *parts[:-1][:2])
        settings = _settings(folder / "testdata.yaml") | _settings(folder / "test_group.yaml")
        stated = str(settings.get("max_score") or settings.get("accept_score") or "")
        weight = float(stated) if stated.replace(".", "", 1).isdecimal() else 1
        return (parts[1] if parts[2:] else case.stem), weight

    def _comparison(self) -> Spec:
        files = [*self.root.glob("data/**/test*.yaml")]
        flags = " ".join(map(str, [self._config, *map(_settings, files)]))
        compare: Spec = {"stdout": "exact" if "space_change_sensitive" in flags else "words"}
        found = dict(re.findall(r"float_(\w*?)_?tolerance\W+([\d.]+(?:[eE]-?\d+)?)", flags))
        if found:
            kinds = ("relative", "absolute")
            compare["tolerance"] = {one: float(found.get(one) or found.get("", 0)) for one in kinds}
        if any(self.root.glob("output_validator*")):
            self._lost.append(
                "The output validator. Output is compared with each .ans file, so if several "
                "answers are right, write a `checker`."
            )
        elif "case_sensitive" not in flags:
            self._lost.append("Kattis ignores letter case in the output, and the judge does not.")
        if any(self.root.glob("input_*validators")):
            self._lost.append("The input validators. The cases are taken as they are.")
        return compare

    def _limits(self, slowest: float) -> Spec:
        stated = self._config.get("limits") or {}
        seconds = stated.get("time_limit") or 0 if isinstance(stated, dict) else None
        if not (isinstance(seconds, int | float) and 0 <= seconds < _MAX_SECONDS):
            raise InputError(f"{self.root}: `limits` must give `time_limit` as a number of seconds")
        measured = max(100 * math.ceil(10 * _TIME_MARGIN * slowest), _LEAST_MS)
        limits = {"time_ms": round(1000 * seconds) or measured}
        return limits | ({"memory_mb": stated["memory"]} if "memory" in stated else {})

    def _read_statement(self) -> str:
        files = [
            one for form in ("md", "tex") for one in self.root.glob(f"*statement/problem*{form}")
        ]
        files.sort(key=lambda one: one.name.split(".")[1:-1] not in ([], ["en"]))
        text = _text(files[0]) if files else ""
        for pattern, markdown in _TEX.items() if files and files[0].suffix == ".tex" else ():
            text = re.sub(pattern, markdown, text)
        if files[1:]:
            self._lost.append(f"The statements other than {files[0].name}.")
        if not files or re.search(r"\\(begin|include|illustration)|!\[", text):
            self._lost.append("Any figures and LaTeX tables of the statement: see statement.md.")
        return text.strip() + "\n"


def _settings(path: Path) -> dict[str, Any]:
    data = read_whole(str(path), max_megabytes=1) if path.is_file() else b""
    value = Document(data, str(path)).value
    return value if isinstance(value, dict) else {}


def _text(path: Path) -> str:
    return read_text(str(path), max_megabytes=MAX_FILE_MEGABYTES).replace("\r\n", "\n")
