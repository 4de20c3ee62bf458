"""Works out what a problem's programs are given, and what a submission must define."""

import ast
import copy
import os
import re
import textwrap
from collections.abc import Iterator
from typing import Any

from judge.base import cache
from judge.base.errors import InputError
from judge.base.files import read_whole
from judge.base.syntax import imported_modules, parse_quietly, top_level_names
from judge.model import SUBMISSION_SIDE, Problem, Program, Step, steps_of
from judge.problem.steps import names_read
from judge.problem.stored import check_file_name
from judge.problem.yaml_reader import Document
from judge.values.codec import packages_for
from judge.values.kinds import holds
from judge.values.types import VALUE_TYPES

_MAX_DATA_MEGABYTES = 16
_MAX_ALL_DATA_BYTES, _MAX_DATA_FILES = 32 << 20, 500
_USES_FILES = re.compile(r"\bopen\(|\.(write_text|write_bytes|to_csv|savetxt)\(")
_WORKSPACE_KEYS = {"steps", "methods", "stdin", "argv", "files"}


def read_environment(
    document: Document, sources: dict[str, str], digests: dict[str, str]
) -> Program:
    """Adds the data files to `digests`."""
    spec, reference = document.value, sources[document.value["reference"]]
    forbid, packages = (
        spec.get("forbid", {}),
        [one for one in spec.get("packages", []) if one != "numpy"],
    )
    helpers = {os.path.basename(file)[:-3]: sources[file] for file in spec.get("helpers", [])}
    imported = (
        name for text in (reference, *helpers.values()) for name in imported_modules(text, "")
    )
    records = [name for text in helpers.values() for name in _classes(text, "")]
    entries = [spec, *spec.get("cases", []), *random_entries(spec)]
    return Program(
        source="",
        filename="",
        function=spec.get("function", ""),
        helpers=helpers,
        packages=tuple(packages),
        preloads=tuple(
            dict.fromkeys(
                [
                    *packages,
                    *(one for one in imported if one.partition(".")[0] in packages),
                    *[SUBMISSION_SIDE] * ("tests" in spec),
                ]
            )
        ),
        **{
            f"forbidden_{key}": tuple(forbid.get(key, [])) for key in ("imports", "calls", "syntax")
        },  # type: ignore[arg-type]
        module=spec.get("module", "").removesuffix(".py").rpartition(".")[2],
        records=(*records, *_classes(reference, "dataclass")),
        has_workspace=(
            "function" not in spec
            or "tests" in spec
            or spec.get("compare", {}).get("stdout", "ignore") != "ignore"
            or any(_WORKSPACE_KEYS & entry.keys() for entry in entries)
            or bool(_USES_FILES.search(reference))
        ),
        files=_read_files(document, digests),
    )


def random_entries(spec: dict[str, Any]) -> list[dict[str, Any]]:
    blocks = spec.get("random", [])
    return blocks if isinstance(blocks, list) else [{}]


def _classes(source: str, decorator: str) -> Iterator[str]:
    for node in ast.walk(parse_quietly(source) or ast.Module([], [])):
        if isinstance(node, ast.ClassDef) and decorator in " ".join(
            map(ast.unparse, node.decorator_list)
        ):
            yield node.name


def _read_files(document: Document, digests: dict[str, str]) -> dict[str, bytes]:
    folder, files = os.path.realpath(os.path.dirname(document.filename)), dict[str, bytes]()
    secret = [
        os.path.realpath(document.filename),
        os.path.realpath(os.path.join(folder, document.value["reference"])),
    ]
    for at, name in enumerate(document.value.get("files", [])):
        where, path = ("files", at), os.path.join(folder, name)
        check_file_name(document, where, name)
        if os.path.isdir(path):
            document.refuse(where, f"{name} is a folder: list each file in it")
        if os.path.realpath(path) in secret:
            document.refuse(where, f"{name} holds the answers, and every submission could read it")
        if not os.path.realpath(path).startswith(folder + os.sep):
            document.refuse(
                where, f"{name} is a link out of the problem's folder: copy the file in"
            )
        try:
            files[name] = read_whole(path, max_megabytes=_MAX_DATA_MEGABYTES)
        except InputError as error:
            document.refuse(where, str(error).replace(path, name))
        digests[os.path.abspath(os.path.join(os.path.dirname(document.filename), name))] = (
            cache.digest(files[name])
        )
        if len(files) > _MAX_DATA_FILES or sum(map(len, files.values())) > _MAX_ALL_DATA_BYTES:
            most = f"{_MAX_DATA_FILES} files, of {_MAX_ALL_DATA_BYTES >> 20} MB in all"
            document.refuse(where, f"`files` may list {most}")
    return files


def with_names(problem: Problem) -> Problem:
    """Finds the reference's names that the cases read, and so what a submission must define."""
    tree = parse_quietly(problem.reference_source) or ast.Module([], [])
    defined, blocks = top_level_names(tree), problem.inputs.blocks
    bound = [Step(f"{one.name} = 0") for one in problem.inputs.arguments]
    scripts = [steps_of(case.script) for case in problem.cases if problem.environment.has_workspace]
    scripts += [
        [*bound, *block.steps, *(method.step for method in block.methods)] for block in blocks
    ]
    read = [name for steps in scripts if not problem.is_call(steps) for name in names_read(steps)]
    tested = (
        b"\n".join(problem.tests.files.values()).decode(errors="replace") if problem.tests else ""
    )
    words = set(re.findall(r"\w+", tested)) if problem.rules.runs_steps else ()
    read += [
        name
        for name in sorted(defined, key=lambda name: not hasattr(defined[name], "body"))
        if name in words
    ]
    own = [name for name in read if name in defined and not isinstance(defined[name], ast.alias)]
    names = tuple(dict.fromkeys(filter(None, [problem.function.partition(".")[0], *own])))
    kinds = [argument.kind for argument in problem.inputs.arguments]
    kinds += [one.kind for block in blocks for method in block.methods for one in method.arguments]
    declared = {one.package for one in VALUE_TYPES for kind in kinds if holds(kind, *one.kinds)}
    needed = {*declared, *packages_for(*(case.script for case in problem.cases))} - {""}
    needed |= {"numpy"} if "numpy" in tested else set()
    outline = "\n\n".join(_outline(name, defined.get(name), problem) for name in names)
    return problem._replace(
        environment=problem.environment._replace(names=names, value_packages=tuple(sorted(needed))),
        rules=problem.rules._replace(
            reads_variables=any(isinstance(defined[name], ast.Name) for name in own)
        ),
        teaching=problem.teaching._replace(outline=outline or "# Write your program here.\n"),
    )


def _outline(name: str, node: ast.AST | None, problem: Problem) -> str:
    """A definition with nothing in it. A class keeps the headings of its public methods."""
    if name and name == problem.function and not problem.inputs.keywords:
        return f"def {problem.heading}:\n    pass\n"
    if isinstance(node, ast.ClassDef):
        methods = [
            one
            for one in node.body
            if isinstance(one, ast.FunctionDef) and not re.match(r"_[^_]", one.name)
        ]
        body = "\n".join(_outline("", method, problem) for method in methods) or "pass\n"
        return f"class {name}:\n" + textwrap.indent(body, "    ")
    if isinstance(node, ast.FunctionDef):
        marks = [
            f"@{text}\n"
            for text in map(ast.unparse, node.decorator_list)
            if re.search("property|setter|method", text)
        ]
        bare = copy.deepcopy(node.args)
        for parameter in (one for one in ast.walk(bare) if isinstance(one, ast.arg)):
            parameter.annotation = None
        return f"{''.join(marks)}def {node.name}({ast.unparse(bare)}):\n    pass\n"
    return f"{name} = ...\n"
