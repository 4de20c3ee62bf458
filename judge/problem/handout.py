"""A handout's answers, which take the place of a problem's reference and of its other cases."""

import json
import os
import zlib
from base64 import b64decode, b64encode
from typing import Any

from judge.base import cache
from judge.base.errors import InputError
from judge.base.files import read_whole
from judge.model import Case, Problem, TestRef

FORMAT = 1
ANSWERS_FILE = "answers.json"
_MAX_MEGABYTES = 200
# What the judge would otherwise read from the reference and the hidden cases.
_FACTS = {
    "rules": ("runs_steps", "runs_programs", "reads_variables", "watches_arguments"),
    "environment": ("names", "records", "has_workspace", "value_packages"),
    "tests": ("names", "watched"),
}


def answers_text(problem: Problem, cases: list[Case], imports: list[str]) -> str:
    """`imports` are those of the reference's import statements that the visible tests need."""
    facts = {
        part: {name: getattr(getattr(problem, part), name) for name in names}
        for part, names in _FACTS.items()
        if getattr(problem, part)
    }
    rows = [
        case._asdict()
        | {key: b64encode(getattr(case, key)).decode() for key in ("script", "expected")}
        | {"test": case.test and case.test._asdict()}
        for case in cases
    ]
    stored = {"format": FORMAT, **facts, "imports": imports, "cases": rows}
    return json.dumps(stored | {"checksum": _checksum(stored)}, indent=0)


def _checksum(stored: dict[str, Any]) -> int:
    """Of the content, since git may change line ends. A damaged answer would fail right code."""
    return zlib.crc32(json.dumps(stored, sort_keys=True).encode())


def with_answers(problem: Problem, digests: dict[str, str]) -> Problem:
    """Adds the file to `digests`."""
    path = problem.path_of(ANSWERS_FILE)
    data = read_whole(path, max_megabytes=_MAX_MEGABYTES)
    digests[os.path.abspath(path)] = cache.digest(data)
    try:
        stored = json.loads(data)
        if stored["format"] > FORMAT:
            raise InputError(f"{path}: format {stored['format']} needs a newer judge than this one")
        if stored.pop("checksum") != _checksum(stored):
            raise ValueError("it has changed")
        parts = {
            part: own._replace(
                **{name: _like(getattr(own, name), stored[part][name]) for name in names}
            )
            for part, names in _FACTS.items()
            if (own := getattr(problem, part))
        }
        if problem.tests:
            parts["tests"] = parts["tests"]._replace(imports=_like((), stored["imports"]))
        cases = tuple(map(_case, stored["cases"]))
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"{path}: this file is damaged: get the handout again") from None
    return problem._replace(
        **parts,
        answered=cases,
        groups=dict.fromkeys((case.group for case in cases), 1),
        states_groups=True,
        digest=cache.digest(problem.digest, data),
    )


def _like(usual: Any, value: Any) -> Any:
    return bool(value) if isinstance(usual, bool) else tuple(map(str, value))


def _case(row: dict[str, Any]) -> Case:
    script, expected = b64decode(row["script"]), b64decode(row["expected"])
    test = row["test"] and TestRef(**row["test"])
    in_place = tuple(map(int, row["in_place"]))
    return Case(script, expected, in_place, str(row["name"]), str(row["group"]), True, test)
