"""The copy of a problem that goes into a handout. It is built from a list of allowed keys."""

import os
import re
from collections.abc import Sequence
from typing import Any

import yaml

from judge.base.errors import InputError
from judge.base.files import read_whole
from judge.model import MAX_FILE_MEGABYTES, Case, Problem, split_code
from judge.problem.handout import ANSWERS_FILE, answers_text
from judge.problem.tests import files_used
from judge.problem.yaml_reader import Document

_PUBLIC_KEYS = (
    "format title function module hints topic difficulty order limits packages helpers "
    "files forbid "
    "returns compare checker may_raise in_place arguments_unchanged sizes constraints arguments"
)
_EXAMPLES, _PRACTICE = "examples", "practice"


class _Dumper(yaml.SafeDumper):
    """Quotes every value that is text, since PyYAML's idea of a number is not the judge's."""

    def represent_text(self, text: str) -> Any:
        is_plain = re.fullmatch(r"(?!None|inf|nan)[a-z_]+", text)
        return self.represent_scalar("tag:yaml.org,2002:str", text, None if is_plain else '"')


_Dumper.add_representer(str, _Dumper.represent_text)


def as_yaml(value: object) -> str:
    return yaml.dump(
        value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None
    )


class ProblemCopy:
    """`files` are by their names in the copy's folder. `notices` are for the instructor."""

    def __init__(self, problem: Problem, cases: Sequence[Case], practice: Sequence[Case]) -> None:
        self._problem, self.notices = problem, list[str]()
        whole = Document(
            read_whole(problem.path, max_megabytes=MAX_FILE_MEGABYTES), problem.path
        ).value
        spec = {key: whole[key] for key in _PUBLIC_KEYS.split() if key in whole}
        self.files = dict(problem.environment.files)
        for key in ("helpers", "checker"):
            self._add_code(spec, key)
        shown = [case for case in whole.get("cases", []) if case.get("visible")]
        spec["cases"] = [{key: case[key] for key in case if key != "group"} for case in shown]
        spec["tests"] = self._add_tests(cases)
        test_files = [entry["file"] for entry in spec["tests"]]
        examples = [
            one for one in cases if one.visible and (not one.test or one.test.file in test_files)
        ]
        self.cases = [case._replace(group=_EXAMPLES) for case in examples] + self._practice(
            practice
        )
        texts = {
            "outline.py": problem.teaching.outline,
            "starter.py": problem.starter,
            "statement.md": problem.page(problem.teaching.statement),
            "theory.md": problem.page(problem.teaching.theory),
            ANSWERS_FILE: answers_text(problem, self.cases, self._imports()),
        }
        spec |= {name.partition(".")[0]: name for name in list(texts)[1:-1] if texts[name]}
        spec |= {"reference": "outline.py", "handout": True}
        texts["problem.yaml"] = as_yaml({key: value for key, value in spec.items() if value != []})
        self.files |= {name: text.encode() for name, text in texts.items() if text}

    def _add_code(self, spec: dict[str, Any], key: str) -> None:
        problem = self._problem
        secret = [problem.reference_file, *(file for file, _ in problem.teaching.mistakes)]
        names = spec.get(key, []) if key == "helpers" else [spec[key]] if key in spec else []
        for file in (split_code(name, "")[0] for name in names):
            if os.path.normpath(file) in map(os.path.normpath, secret):
                raise InputError(
                    f"{problem.path}: the handout needs the {key}, so move that out of {file}"
                )
            self.files[os.path.basename(file)] = problem.sources[file].encode()
        if names:
            bare = list(map(os.path.basename, names))
            spec[key] = bare if key == "helpers" else bare[0]
            self.notices += [f"{problem.name}: the handout holds its checker, {bare[0]}."] * (
                key == "checker"
            )

    def _add_tests(self, cases: Sequence[Case]) -> list[dict[str, Any]]:
        """Only whole files, since what else a file holds may give a hidden test away."""
        problem, tests = (
            self._problem,
            [(case.test.file, case.visible) for case in cases if case.test],
        )
        hidden = {file for file, visible in tests if not visible} | {problem.reference_file}
        entries = []
        for file in dict.fromkeys(file for file, visible in tests if visible):
            found = files_used(problem.folder, file, problem.environment.module, {})
            used = {
                os.path.relpath(path, problem.folder).replace(os.sep, "/"): data
                for path, data in found
            }
            listed = problem.tests.files if problem.tests else {}
            data = {name for name in listed if not name.endswith(".py") and name not in used}
            needed = {
                name
                for name in data
                if any(os.path.basename(name).encode() in one for one in used.values())
            }
            if secret := sorted(hidden & used.keys() | needed):
                self.notices.append(
                    f"{problem.name}: the visible tests in {file} are left out, since "
                    f"{secret[0]} is secret."
                )
            else:
                self.files |= used
                entries.append({"file": file, "visible": True})
        return entries

    def _practice(self, practice: Sequence[Case]) -> list[Case]:
        """The smallest come first, so that the first one to fail is easy to follow."""
        stored = {case.script for case in self._problem.cases}
        kept = sorted(
            (one for one in practice if one.script not in stored), key=lambda one: len(one.script)
        )
        return [
            one._replace(name=f"practice #{at}", group=_PRACTICE) for at, one in enumerate(kept, 1)
        ]

    def _imports(self) -> list[str]:
        """A test that has `import *` may rely on what the reference imports."""
        tests = b"\n".join(data for name, data in self.files.items() if name.endswith(".py"))
        return (
            list(self._problem.tests.imports)
            if self._problem.tests and b"import *" in tests
            else []
        )
