"""From a problem's YAML to a Problem: the checks that a schema cannot make."""

import os
from typing import Any

from judge.base import cache
from judge.base.errors import InputError
from judge.base.files import read_start
from judge.base.source import MAX_SOURCE_BYTES, source_text
from judge.model.problem import Block, Problem, is_page_file, name_of, split_code
from judge.problem.declarations import check_declarations
from judge.problem.local_imports import imported_files
from judge.problem.schema import suggestion, validate
from judge.problem.signature import read_signature
from judge.problem.stored import read_stored_cases
from judge.problem.yaml_reader import Document, Path
from judge.values.codec import packages_for
from judge.values.kinds import holds

_IMPORTING_KEYS = ("filter", "strategy", "generator")


def parse_problem(data: bytes, path: str) -> tuple[Problem, dict[str, str]]:
    """Also gives the digest of each file that was read."""
    document = Document(data, path)
    validate(document)
    spec = document.value
    sources, made_from = _read_sources(document)
    signature = read_signature(sources[spec["reference"]], spec["function"])
    if signature.other_functions is not None:
        choices = suggestion(spec["function"], signature.other_functions)
        message = f"{spec['reference']} does not define `{spec['function']}`: {choices}"
        document.refuse(("function",), message)
    if not signature.known:
        signature = signature._replace(names=tuple(spec.get("arguments", ())))
    kinds = check_declarations(document, signature)
    stored = read_stored_cases(document, signature, kinds)
    blocks = _blocks(document)
    if not stored and not blocks:
        document.refuse(("cases",), "the problem has no cases: add `cases` or `random`")
    taken: set[str] = set()
    stored = [case._replace(name=_distinct(case.name, taken)) for case in stored]
    blocks = [block._replace(name=_distinct(block.name, taken)) for block in blocks]
    if "groups" in spec:
        _check_groups(document)
    else:
        stored = [case._replace(group=case.group or case.name) for case in stored]
        blocks = [block._replace(group=block.group or block.name) for block in blocks]
    groups = [case.group for case in stored] + [block.group for block in blocks]
    arrays = any(holds(kind, "ndarray") for kind in kinds.values())
    arrays = arrays or any(packages_for(case.arguments) for case in stored)
    problem = Problem(
        path,
        name_of(path),
        cache.digest(data, *made_from.values()),
        {key: spec[key] for key in spec if key != "cases"} | {"takes_arrays": arrays},
        sources,
        signature.names,
        signature.required,
        tuple(stored),
        tuple(blocks),
        spec.get("groups") or dict.fromkeys(groups, 1),
    )
    return problem, made_from


def _named_files(spec: dict[str, Any]) -> list[tuple[Path, str]]:
    files: list[tuple[Path, str]] = [
        ((key,), spec[key]) for key in ("reference", "starter") if key in spec
    ]
    files += [(("helpers", index), file) for index, file in enumerate(spec.get("helpers", []))]
    files += [
        (("mistakes", at), entry["like"]) for at, entry in enumerate(spec.get("mistakes", []))
    ]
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


def _blocks(document: Document) -> list[Block]:
    spec = document.value
    blocks = spec.get("random", [])
    if isinstance(blocks, int):
        large = [{"large": True}] if "sizes" in spec else []
        blocks = [{"count": blocks}, *large]
    return [
        Block(
            options.get("name", "large" if options.get("large") else "random"),
            options.get("group", ""),
            document.line(("random", index)),
            options,
        )
        for index, options in enumerate(blocks)
    ]


def _distinct(name: str, taken: set[str]) -> str:
    distinct = f"{name} ({len(taken) + 1})" if name in taken else name
    taken.add(distinct)
    return distinct


def _check_groups(document: Document) -> None:
    spec = document.value
    groups = list(map(str, spec["groups"]))
    if isinstance(spec.get("random"), int):
        document.refuse(("random",), "with `groups`, write `random: [{count: 100, group: NAME}]`")
    used = set()
    for key in ("cases", "random"):
        for index, entry in enumerate(spec.get(key, [])):
            if "group" not in entry:
                document.refuse((key, index), f"add `group`, one of {', '.join(groups)}")
            if entry["group"] not in spec["groups"]:
                choices = suggestion(entry["group"], groups)
                document.refuse(
                    (key, index, "group"), f"unknown group `{entry['group']}`: {choices}"
                )
            used.add(entry["group"])
    for group in spec["groups"]:
        if group not in used:
            document.refuse(("groups", group), f"no case is in `{group}`: add one, or remove it")
    if not sum(spec["groups"].values()):
        document.refuse(("groups",), "at least one group needs a weight above 0")
