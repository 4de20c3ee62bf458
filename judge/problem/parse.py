"""From a problem's YAML to a Problem: the checks that a schema cannot make."""

import math
import os
from typing import Any, TypeVar

from judge.base import cache
from judge.base.errors import InputError
from judge.base.files import read_start
from judge.base.source import MAX_SOURCE_BYTES, source_text
from judge.model import Tests
from judge.model.inputs import Block
from judge.model.problem import (
    Complexity,
    Problem,
    Rules,
    StoredCase,
    Teaching,
    is_page_file,
    name_of,
    split_code,
)
from judge.model.program import Limits
from judge.problem.declarations import check_parameter, read_inputs, read_kind
from judge.problem.environment import random_entries, read_environment, with_names
from judge.problem.handout import with_answers
from judge.problem.local_imports import imported_files
from judge.problem.schema import suggestion, validate
from judge.problem.sequences import with_steps
from judge.problem.signature import Signature, read_signature
from judge.problem.stored import is_program_case, read_stored_cases
from judge.problem.tests import is_loaded_by_its_tests, read_tests
from judge.problem.yaml_reader import Document, Path
from judge.values.kinds import ANY
from judge.values.value_type import CompareOptions

_DEFAULT_LIMITS = {"time_ms": 300, "memory_mb": 256, "items": 100_000, "load_ms": 0}
_Named = TypeVar("_Named", StoredCase, Block)
_IMPORTING_KEYS = ("filter", "strategy", "generator")


def parse_problem(data: bytes, path: str) -> tuple[Problem, dict[str, str]]:
    """Also gives the digest of each file that was read."""
    document = Document(data, path)
    validate(document)
    spec = document.value
    sources, made_from = _read_sources(document)
    signature = _signature(document, sources[spec["reference"]])
    limits = _DEFAULT_LIMITS | spec.get("limits", {})
    environment = read_environment(document, sources, made_from)
    problem = Problem(
        path=path,
        name=name_of(path),
        digest=cache.digest(data, *made_from.values()),
        title=spec["title"],
        sources=sources,
        reference_file=spec["reference"],
        environment=environment,
        limits=Limits(
            limits["time_ms"] / 1000,
            int(limits["memory_mb"] * 2**20),
            limits["items"],
            limits["load_ms"] / 1000,
        ),
        inputs=read_inputs(document, signature),
        rules=_rules(document, signature, sources),
        cases=(),
        groups={},
        states_groups="groups" in spec,
        teaching=_teaching(spec),
    )
    if "tests" in spec:
        problem = problem._replace(tests=read_tests(document, problem, made_from))
        runs_steps = problem.rules.runs_steps or not is_loaded_by_its_tests(problem)
        problem = problem._replace(
            digest=cache.digest(data, *made_from.values()),
            rules=problem.rules._replace(runs_steps=runs_steps),
        )
    problem = with_names(_with_cases(document, problem, signature))
    return with_answers(problem, made_from) if "handout" in spec else problem, made_from


def _signature(document: Document, reference: str) -> Signature:
    spec = document.value
    signature = read_signature(reference, spec.get("function", ""))
    if signature.other_functions is not None:
        choices = suggestion(spec["function"], signature.other_functions)
        message = f"{spec['reference']} does not define `{spec['function']}`: {choices}"
        document.refuse(("function",), message)
    return (
        signature
        if signature.known
        else signature._replace(positional=tuple(spec.get("arguments", ())))
    )


def _with_cases(document: Document, problem: Problem, signature: Signature) -> Problem:
    cases = read_stored_cases(document, problem, signature)
    has_others = problem.inputs.blocks or (problem.tests and problem.tests.entries)
    if not (cases or has_others or "handout" in document.value):
        document.refuse(("cases",), "the problem has no cases: add `cases`, `random` or `tests`")
    if problem.states_groups:
        _check_groups(document, problem.tests)
    taken: set[str] = set()
    cases = [_named(case, taken) for case in cases]
    blocks = [
        _named(with_steps(document, ("random", at), problem, block), taken)
        for at, block in enumerate(problem.inputs.blocks)
    ]
    groups = [case.group for case in cases] + [block.group for block in blocks]
    return problem._replace(
        inputs=problem.inputs._replace(blocks=tuple(blocks)),
        cases=tuple(cases),
        groups=document.value.get("groups") or dict.fromkeys(groups, 1),
    )


def _rules(document: Document, signature: Signature, sources: dict[str, str]) -> Rules:
    spec = document.value
    compare, in_place = spec.get("compare", {}), spec.get("in_place", [])
    for index, name in enumerate(in_place):
        check_parameter(document, ("in_place", index), name, signature)
    tolerance = compare.get("tolerance", 0)
    if not isinstance(tolerance, dict):
        tolerance = {"relative": tolerance, "absolute": tolerance}
    unchanged = spec.get("arguments_unchanged", False)
    states_after = any("after" in case for case in spec.get("cases", []))
    are_programs = list(map(is_program_case, spec.get("cases", [])))
    are_programs += [
        "function" not in spec and not {"steps", "methods"} & one.keys()
        for one in random_entries(spec)
    ]
    checker, check = split_code(spec.get("checker", ".py"), "check")
    taken = read_signature(sources.get(checker, ""), check).names
    return Rules(
        returns=read_kind(document, ("returns",), spec["returns"]) if "returns" in spec else ANY,
        compare=CompareOptions(
            **tolerance,
            any_order=int(compare.get("any_order", 0)),
            any_sequence=compare.get("any_sequence", False),
            ignore=tuple(compare.get("ignore", [])),
        ),
        checker=spec.get("checker", ""),
        arguments_unchanged=unchanged,
        in_place=tuple(map(signature.names.index, in_place)),
        may_raise=tuple(spec.get("may_raise", [])),
        stdout=compare.get("stdout", ""),
        messages=compare.get("messages", False),
        checker_keywords=tuple(name for name in ("step", "earlier") if name in taken[3:]),
        runs_steps=not all(are_programs),
        runs_programs=any(are_programs),
        reads_variables=False,
        watches_arguments=bool(unchanged or in_place or states_after),
        states_tolerance="tolerance" in compare,
        states_items="items" in spec.get("limits", {}),
    )


def _teaching(spec: dict[str, Any]) -> Teaching:
    texts = ("statement", "theory", "starter", "topic", "difficulty", "picture")
    formulas = dict(spec.get("complexity", {}))
    generator = formulas.pop("generator", "")
    return Teaching(
        **{key: spec.get(key, "") for key in texts},
        outline="",
        hints=tuple(spec.get("hints", [])),
        order=spec.get("order", math.inf),
        mistakes=tuple((entry["like"], entry["hint"]) for entry in spec.get("mistakes", [])),
        complexity=Complexity(formulas, generator) if "complexity" in spec else None,
    )


def _named_files(spec: dict[str, Any]) -> list[tuple[Path, str]]:
    files: list[tuple[Path, str]] = [
        ((key,), spec[key]) for key in ("reference", "starter") if key in spec
    ]
    files += [(("helpers", index), file) for index, file in enumerate(spec.get("helpers", []))]
    files += [(("mistakes", at), one["like"]) for at, one in enumerate(spec.get("mistakes", []))]
    holders: list[tuple[Path, Any]] = [((), spec), (("complexity",), spec.get("complexity", {}))]
    if isinstance(spec.get("random"), list):
        holders += [(("random", index), block) for index, block in enumerate(spec["random"])]
    for path, holder in holders:
        for key in ("checker", "picture", *_IMPORTING_KEYS):
            if key in holder:
                files.append(((*path, key), split_code(holder[key], "")[0]))
    return files


def _read_sources(document: Document) -> tuple[dict[str, str], dict[str, str]]:
    spec, folder = document.value, os.path.dirname(document.filename)
    for key in ("statement", "theory"):
        page = spec.get(key, "")
        if is_page_file(page) and not os.path.isfile(os.path.join(folder, page)):
            document.refuse((key,), f"{os.path.join(folder, page)}: No such file")
    sources: dict[str, str] = {}
    digests: dict[str, str] = {}

    def read(where: Path, filename: str, path: str) -> str:
        if not os.path.realpath(path).lower().endswith(".py"):
            document.refuse(where, f"{path}: this is a link to something that is not a Python file")
        try:
            data = read_start(path, MAX_SOURCE_BYTES + 1)
            sources[filename] = source_text(data)
        except InputError as error:
            document.refuse(where, str(error))
        except ValueError as error:
            document.refuse(where, f"{path}: {error}")
        digests[os.path.abspath(path)] = cache.digest(data)
        return sources[filename]

    home = os.path.abspath(folder)
    for where, filename in _named_files(spec):
        waiting = [(read(where, filename, os.path.join(folder, filename)), "")]
        beside = os.path.dirname(os.path.normpath(os.path.join(home, filename)))
        seen: set[str] = set()
        for source, package in waiting if where[-1] in _IMPORTING_KEYS else ():
            for path, inner in imported_files(source, [beside, os.path.dirname(home)], package):
                if path not in seen:
                    seen.add(path)
                    waiting.append((read(where, os.path.relpath(path, home), path), inner))
    return sources, digests


def _named(entry: _Named, taken: set[str]) -> _Named:
    """With a name that no other has, which is also its group unless it has one."""
    name = f"{entry.name} ({len(taken) + 1})" if entry.name in taken else entry.name
    taken.add(name)
    return entry._replace(name=name, group=entry.group or name)


def _check_groups(document: Document, tests: Tests | None) -> None:
    spec = document.value
    groups = list(map(str, spec["groups"]))
    if isinstance(spec.get("random"), int):
        document.refuse(("random",), "with `groups`, write `random: [{count: 100, group: NAME}]`")
    used = set()
    test_files = [entry.file for entry in tests.entries] if tests else []
    for key in ("cases", "random", "tests"):
        for index, entry in enumerate(spec.get(key, [])):
            entry = {"file": entry} if isinstance(entry, str) else entry
            if key == "tests" and entry["file"] not in test_files:
                continue
            if "group" not in entry:
                document.refuse((key, index), f"add `group`, one of {', '.join(groups)}")
            if entry["group"] not in spec["groups"]:
                choices = suggestion(entry["group"], groups)
                where = key, index, "group"
                document.refuse(where, f"unknown group `{entry['group']}`: {choices}")
            used.add(entry["group"])
    for group in spec["groups"]:
        if group not in used:
            document.refuse(("groups", group), f"no case is in `{group}`: add one, or remove it")
    if not sum(spec["groups"].values()):
        document.refuse(("groups",), "at least one group needs a weight above 0")
