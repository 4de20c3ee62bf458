"""Drafts a problem from a solution and the tests that an instructor already has."""

import ast
import math
import os
import re
import sys
from contextlib import closing
from glob import escape, glob
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from judge.authoring.new.declare import Spec
from judge.authoring.new.draft import Draft
from judge.base.errors import InputError, ProblemCodeError
from judge.base.files import make_folder, read_whole, write_whole
from judge.base.syntax import (
    functions_in,
    imported_modules,
    methods_in,
    parse_quietly,
    top_level_names,
)
from judge.checking.checks import Checks
from judge.model import MAX_FILE_MEGABYTES
from judge.problem.tests import files_used, is_code
from judge.submission.reading import read_submission
from judge.suite.tests import TriedTest, try_tests
from judge.values.display import counted

_TRIAL_MS, _USUAL_MS, _TIME_MARGIN = 10_000, 300, 5
_MAX_TRIED = 20
_TEXT = re.compile(r"""["']([^"'\n]{1,200}\.\w{1,8})["']""")


def write_from_tests(draft: Draft, paths: list[str], module: str | None) -> None:
    if len(paths) == 1 and (doctests := _docstrings_with_doctests(paths[0])):
        _write_from_docstrings(draft, doctests, module or Path(paths[0]).stem)
        return
    files = [os.path.abspath(file) for path in paths for file in _test_files(path)]
    root = os.path.commonpath(list(map(os.path.dirname, files)))
    while os.path.isfile(os.path.join(root, "__init__.py")) and root != os.path.dirname(root):
        root = os.path.dirname(root)
    names = [os.path.relpath(file, root).replace(os.sep, "/") for file in files]
    text = b"\n".join(read_whole(file, max_megabytes=MAX_FILE_MEGABYTES) for file in files)
    module = module or _module_in(draft, text.decode(errors="replace"))
    if not re.fullmatch(r"(\w+\.)*\w[\w-]*", module):
        raise InputError(
            f"judge new: --module must be a name such as clock or src.clock, not `{module}`"
        )
    own = module.removesuffix(".py").rpartition(".")[2]
    used = {path: data for name in names for path, data in files_used(root, name, own, {})}
    data_files = [name for name in _data_files(root, used) if name not in draft.solution.data_files]
    for name in (*(os.path.relpath(path, root) for path in used), *data_files):
        make_folder(os.path.dirname(target := os.path.join(draft.folder, name)))
        if name != "reference.py":
            write_whole(
                target, read_whole(os.path.join(root, name), max_megabytes=MAX_FILE_MEGABYTES)
            )
    spec: Spec = {"module": module, "tests": names}
    spec["files"] = [*draft.solution.data_files, *data_files]
    tried = _try(draft, spec) if data_files else []
    # A file that the reference does not need may hold answers, so only the tests get it.
    given = [Path(draft.folder, name).read_bytes() for name in draft.solution.data_files]
    for name in [one for one in data_files if Path(root, one).read_bytes() not in given][
        :_MAX_TRIED
    ]:
        secret = spec | {"tests": [*spec["tests"], name]}
        secret["files"] = [one for one in spec["files"] if one != name]
        if [one.state for one in _try(draft, secret)] == [one.state for one in tried]:
            spec = secret
    hidden = sum(not one.case.visible for one in finish_with_tests(draft, spec))
    if hidden:
        draft.notices.append(
            f"{counted(hidden, 'test')} will be hidden. To let students see a file's tests, "
            f"list it as `{{file: {spec['tests'][0]}, visible: true}}`."
        )


def _docstrings_with_doctests(path: str) -> dict[str, str]:
    """By the name of what each describes. There are none in a file that has tests for pytest."""
    source = read_submission(path).source if path.endswith(".py") else ""
    tree = parse_quietly(source * ("def test" not in source)) or ast.Module([], [])
    classes = {one.name: one for one in tree.body if isinstance(one, ast.ClassDef)}
    owners: dict[str, Any] = {"module": tree, **functions_in(tree), **classes, **methods_in(tree)}
    texts = {name: ast.get_docstring(node) or "" for name, node in owners.items()}
    return {name: text for name, text in texts.items() if ">>> " in text}


def _write_from_docstrings(draft: Draft, doctests: dict[str, str], module: str) -> None:
    """They are visible, since students get them in their starter code."""
    make_folder(os.path.join(draft.folder, "doctests"))
    for name, text in doctests.items():
        draft.save(f"doctests/{name}.txt", f">>> from {module} import *\n\n{text}\n")
    entries = [{"file": f"doctests/{name}.txt", "visible": True} for name in doctests]
    finish_with_tests(draft, {"module": module, "tests": entries})


def finish_with_tests(draft: Draft, spec: Spec) -> list[TriedTest]:
    """Sets the time limit, and leaves out what the reference fails. Gives the other tests."""
    tried = _try(draft, spec)
    passed = [one for one in tried if one.state == "passed"]
    if not passed:
        first = f"{tried[0].id}: {tried[0].reason}"
        raise InputError(
            f"{draft.solution.path}: this passes none of the tests. The first is {first}"
        )
    needed = 100 * math.ceil(10 * _TIME_MARGIN * max(one.seconds for one in passed))
    spec["limits"] = {"time_ms": needed} if needed > _USUAL_MS else {}
    spec["leave_out"] = [one.id for one in tried if one.state == "failed"]
    draft.finish(spec)
    draft.notices += [
        f"{one.id} is not graded, since "
        f"{'the reference fails it' if one.state == 'failed' else 'it is skipped'}: "
        f"{one.reason}"
        for one in tried
        if one.state != "passed"
    ]
    return passed


def _try(draft: Draft, spec: Spec) -> list[TriedTest]:
    try:
        problem = draft.load(spec | {"limits": {"time_ms": _TRIAL_MS}})
        with closing(Checks(problem, draft.sandbox)) as checks:
            return try_tests(checks, with_left_out=True)
    except ProblemCodeError as error:
        raise InputError(str(error).replace(draft.folder + os.sep, "")) from None


def _test_files(path: str) -> list[str]:
    if not os.path.isdir(path):
        return [path]
    forms = (os.path.join(escape(path), "**", form) for form in ("test*.py", "*_test.py"))
    found = sorted({file for form in forms for file in glob(form, recursive=True)})
    found = [
        one for one in found if b"def test" in read_whole(one, max_megabytes=MAX_FILE_MEGABYTES)
    ]
    if not found:
        raise InputError(
            f"{path}: no file here is named like test_x.py or x_test.py and holds a test"
        )
    return found


def _module_in(draft: Draft, text: str) -> str:
    """The solution's own name if the tests use it, or else the module that they take most from."""
    stem = os.path.splitext(draft.solution.file.filename)[0]
    imported = [
        *imported_modules(text.replace(">>> ", ""), ""),
        *re.findall(r"""["'](?:\./)?(\w+)\.py["']""", text),
    ]
    quoted = re.findall(r"""["']([A-Za-z_][\w.]*)["']""", text)
    folder = os.path.basename(os.path.dirname(os.path.abspath(draft.solution.path)))
    own = top_level_names(draft.solution.tree)
    in_packages = [name for name in imported if name.endswith(f".{stem}")]
    if stem in own:  # Then `from size import size` may name a function, and not a module.
        in_packages = [name for name in in_packages if name.split(".")[-2] == folder != stem]
    if inside := in_packages + [name for name in quoted if name == f"{folder}.{stem}"]:
        return inside[0]
    quoted += [f"{stem}.py"] * (f"/{stem}.py" in text)
    others = {name.partition(".")[0] for name in imported} - {"", "gradescope_utils"}
    if stem in others or stem in (name.partition(".")[0] for name in quoted):
        return stem
    others = {name for name in others - sys.stdlib_module_names if not _is_installed(name)}
    modules = {alias: name for name, alias in re.findall(r"import (\w+) as (\w+)", text)}
    dotted = re.findall(r"(\w+)\.(\w+)", text)
    used = {*imported, *(f"{modules.get(owner, owner)}.{name}" for owner, name in dotted)}
    shared = {name: sum(f"{name}.{one}" in used for one in own) for name in others}
    best = [name for name in shared if shared[name] == max(shared.values())]
    if len(best) != 1:
        raise InputError(
            f"{draft.solution.path}: say which name the tests import it by, with --module"
        )
    return best[0]


def _is_installed(name: str) -> bool:
    spec = find_spec(name)
    return bool(spec and "-packages" in str(spec.origin))


def _data_files(root: str, used: dict[str, bytes]) -> list[str]:
    """The files under `root` whose names the tests mention."""
    texts = [data.decode(errors="replace") for path, data in used.items() if is_code(path, data)]
    mentioned = {os.path.basename(name) for text in texts for name in _TEXT.findall(text)}
    forms = (
        os.path.join(escape(root), *["*"] * depth, escape(name))
        for name in mentioned
        for depth in range(3)
    )
    words = {word for text in texts for word in re.findall(r"""["'](?:\./)?([\w-]+)/?["']""", text)}
    inside = (os.path.join(escape(root), escape(word), "*") for word in words - {"problems"})
    paths = {path for form in (*forms, *inside) for path in glob(form) if os.path.isfile(path)}
    paths = {path for path in paths - used.keys() if not os.path.basename(path).startswith(".")}
    names = (os.path.relpath(path, root).replace(os.sep, "/") for path in paths)
    return sorted(
        name for name in names if not name.endswith(".py") and not name.startswith("problems/")
    )
