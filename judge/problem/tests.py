"""Reads a problem's `tests`, and finds the files that they use."""

import ast
import os
import re
import sys
from collections.abc import Iterator

from judge.base import cache
from judge.base.errors import InputError
from judge.base.files import read_whole
from judge.base.source import source_text
from judge.base.syntax import imported_modules, parse_quietly, top_level_names
from judge.model import MAX_FILE_MEGABYTES, Problem, Tests, TestsEntry
from judge.problem.local_imports import imported_files
from judge.problem.stored import check_file_name
from judge.problem.yaml_reader import Document

_DOTTED = re.compile(r"""["']((?:\w+\.)*\w+)\.\w+["']""")  # As in `patch("time.sleep")`.
_DOCTEST = re.compile(rb"^\s*>>> ", re.MULTILINE)
_FRAMEWORKS = {"unittest", "doctest", "pytest", "hypothesis", "gradescope_utils", "antigravity"}
_FRAMEWORKS |= {"subprocess"}


def read_tests(document: Document, problem: Problem, digests: dict[str, str]) -> Tests:
    """Adds the files that it reads to `digests`."""
    spec, module = document.value, problem.environment.module
    if not module:
        document.refuse(("tests",), "add `module`: the name that the tests import, such as clock")
    module_file = spec["module"].removesuffix(".py").replace(".", "/") + ".py"
    entries, files = [], dict[str, bytes]()
    for at, item in enumerate(spec["tests"]):
        item, where = {"file": item} if isinstance(item, str) else item, ("tests", at)
        check_file_name(document, where, name := item["file"])
        if name in problem.environment.files or name == module_file:
            document.refuse(where, f"every submission has {name}, so it cannot be a test's")
        try:
            files |= {
                os.path.relpath(path, problem.folder).replace(os.sep, "/"): data
                for path, data in files_used(problem.folder, name, module, digests)
            }
        except InputError as error:
            document.refuse(where, str(error).replace(problem.folder + os.sep, ""))
        if holds_tests(name, files[name]):
            only = item.get("only", [])
            item = item | {"only": (only,) if isinstance(only, str) else tuple(only)}
            entries.append(TestsEntry(**item, line=document.line(where)))
    files |= {f"{name}.py": text.encode() for name, text in problem.environment.helpers.items()}
    text = "\n".join(
        data.decode(errors="replace") for name, data in files.items() if is_code(name, data)
    )
    local = {part.removesuffix(".py") for name in (*files, module_file) for part in name.split("/")}
    imported = {
        name.partition(".")[0]
        for file, data in files.items()
        if file.endswith(".py")
        for name in imported_modules(data.decode(), "")
    }
    imported |= {"pytest_mock"} if "mocker" in text else set()
    tree = parse_quietly(problem.reference_source) or ast.Module([], [])
    libraries = {"numpy", *sys.stdlib_module_names, *problem.environment.packages} - _FRAMEWORKS
    watched = [*imported_modules(problem.reference_source, ""), *_DOTTED.findall(text), *imported]
    defined = top_level_names(tree).items()
    return Tests(
        tuple(entries),
        tuple(spec.get("leave_out", [])),
        files,
        tuple(sorted(imported - local - {"", "gradescope_utils"})),
        tuple(
            sorted(
                {name for name in watched if name.partition(".")[0] in libraries - local - {"this"}}
            )
        ),
        tuple(name for name, node in defined if name[0] != "_" and not isinstance(node, ast.alias)),
        tuple(
            ast.unparse(one) for one in tree.body if isinstance(one, ast.Import | ast.ImportFrom)
        ),
        module_file,
    )


def is_code(name: str, data: bytes) -> bool:
    return name.endswith(".py") or bool(_DOCTEST.search(data))


def holds_tests(name: str, data: bytes) -> bool:
    """Any other file under `tests` is one that they use."""
    return is_code(name, data) and os.path.basename(name) not in ("conftest.py", "__init__.py")


def files_used(
    root: str, name: str, module: str, digests: dict[str, str]
) -> Iterator[tuple[str, bytes]]:
    """A file, each conftest.py and package above it, and the local modules that they import."""
    parts, waiting = name.split("/"), [os.path.join(root, name)]
    for depth in range(len(parts)):
        beside = (os.path.join(root, *parts[:depth], one) for one in ("conftest.py", "__init__.py"))
        waiting += [path for path in beside if os.path.isfile(path) and path not in waiting]
    # Under a folder that is a package, pytest would import the tests by that folder's name.
    waiting = [path for path in waiting if path != os.path.join(root, "__init__.py")]
    for path in waiting:
        if not os.path.realpath(path).startswith(os.path.join(os.path.realpath(root), "")):
            raise InputError(f"{path}: this is a link out of the folder: copy the file in")
        data = read_whole(path, max_megabytes=MAX_FILE_MEGABYTES)
        digests[path] = cache.digest(data)
        if path.endswith(".py"):
            try:
                data = source_text(data).encode()
            except ValueError as error:
                raise InputError(f"{path}: {error}") from None
            folder = os.path.dirname(path)
            package = os.path.relpath(folder, root).replace(os.sep, ".").strip(".")
            for other, _ in imported_files(data.decode(), [folder, root], package):
                is_wanted = other not in waiting and os.path.basename(other) != f"{module}.py"
                waiting += [other] * is_wanted
        yield path, data


def is_loaded_by_its_tests(problem: Problem) -> bool:
    """Whether importing it reads input, or prints for tests that choose when it is imported."""
    statements = (parse_quietly(problem.reference_source) or ast.Module([], [])).body
    loose = [ast.unparse(one) for one in statements if not hasattr(one, "name")]
    code = "\n".join(text for text in loose if not text.startswith(("if __name__", "'", '"')))
    tests = b"\n".join(problem.tests.files.values() if problem.tests else ())
    module = problem.environment.module
    late_import = rf"reload\(|import_module\(|runpy|__import__|  import (\w+\.)*{module}\b"
    if re.search(r"\b(input|main)\(|\bstdin\b|\bargv\b", code):
        return True
    return "print(" in code and bool(re.search(late_import.encode(), tests))
