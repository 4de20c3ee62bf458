"""Finds problems: in ./problems first, then among those installed with the package."""

import os
import re
from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress

import judge
from judge.base import cache
from judge.base.errors import InputError
from judge.base.files import read_start, read_whole
from judge.base.source import definitions_in
from judge.model import MAX_FILE_MEGABYTES, Problem

SPEC_FILE = "problem.yaml"
HANDOUT_FILE, HANDOUT_FOLDER = "handout.yaml", ".judge"
_PACKAGE = os.path.dirname(os.path.abspath(judge.__file__))
_FUNCTION_KEY = re.compile(
    rb"^(?:\xef\xbb\xbf)?function: *[\"']?(\w+)(?:\.\w+)?[\"']? *(?:#.*)?\r?$", re.M
)


def bundled_folder() -> str:
    in_wheel = os.path.join(_PACKAGE, "bundled")
    home = in_wheel if os.path.isdir(in_wheel) else os.path.dirname(_PACKAGE)
    return os.path.join(home, "problems")


def is_installed(path: str) -> bool:
    return os.path.abspath(path).startswith(os.path.join(_PACKAGE, ""))


def paths_in(folder: str) -> dict[str, str]:
    with suppress(OSError):
        paths = {name: os.path.join(folder, name, SPEC_FILE) for name in sorted(os.listdir(folder))}
        return {name: path for name, path in paths.items() if os.path.isfile(path)}
    return {}


def known_paths(*, with_local: bool = True) -> dict[str, str]:
    local = (
        paths_in(os.path.join(HANDOUT_FOLDER, "problems")) | paths_in("problems")
        if with_local
        else {}
    )
    bundled = paths_in(bundled_folder())
    return local | {name: path for name, path in bundled.items() if name not in local}


def all_problems() -> tuple[list[Problem], list[InputError]]:
    """The problems in teaching order, and the error of each one that cannot be loaded."""
    found, broken = [], []
    for path in known_paths().values():
        try:
            found.append(load_problem(path))
        except InputError as error:
            broken.append(error)
    found.sort(key=lambda problem: (problem.teaching.order, problem.name))
    return found, broken


def find_problem(reference: str, uploads: Sequence[str] = ()) -> Problem:
    """`reference` is a problem's name, its folder or its YAML file.

    A name is never looked up inside `uploads`, where a student could have put a problem.
    """
    if planted := _places_inside(reference, uploads):
        installed = known_paths(with_local=False)
        if path := installed.get(reference) or installed.get(reference.replace("_", "-")):
            return load_problem(path)
        fix = f"If it is yours, give its path: --problem {os.path.join(os.curdir, planted[0])}"
        raise InputError(f"{planted[0]}: this lies among the submissions. {fix}")
    # A handout among the submissions must not stand in for the problem that they are graded on.
    known = known_paths(with_local=False) | paths_in("problems") if uploads else known_paths()
    is_beside = any(path.endswith((".py", ".ipynb")) and _is_here(path) for path in uploads)
    if reference in known:
        problem = load_problem(known[reference])
        if is_beside and reference in known_paths(with_local=False) and hiding_note(problem):
            folder = os.path.join(os.curdir, "problems", reference)
            fix = f"If it is yours, use --problem {folder}. If not, grade from another folder"
            raise InputError(f"{folder}: this lies beside a submission, and hides a problem. {fix}")
        return problem
    if os.path.isfile(os.path.join(reference, SPEC_FILE)):
        return load_problem(os.path.join(reference, SPEC_FILE))
    if os.path.isfile(reference):
        return load_problem(reference)
    if reference.replace("_", "-") in known:
        return load_problem(known[reference.replace("_", "-")])
    if os.path.isdir(reference):
        raise InputError(f"{reference}: this folder has no {SPEC_FILE}")
    from difflib import get_close_matches

    close = get_close_matches(reference, known, 1)
    fix = f"did you mean {close[0]}?" if close else "`judge list` shows them all"
    raise InputError(f"{reference}: no such problem: {fix}")


def _is_here(path: str) -> bool:
    return os.path.dirname(os.path.abspath(path)) == os.getcwd()


def _places_inside(reference: str, uploads: Sequence[str]) -> list[str]:
    """Where a name would be found inside the uploads, even through a link."""
    if os.path.dirname(reference) or reference.endswith((".yaml", ".yml", ".")):
        return []
    folders = tuple(os.path.join(os.path.realpath(upload), "") for upload in uploads)
    names = (reference, reference.replace("_", "-"))
    places = [os.path.join("problems", name) for name in names]
    places = [place for place in places if os.path.isfile(os.path.join(place, SPEC_FILE))][:1]
    return [
        place
        for place in places or filter(os.path.exists, [reference])
        if any(find(place).startswith(folders) for find in (os.path.abspath, os.path.realpath))
    ]


def hiding_note(problem: Problem, *, by_function: bool = False) -> str | None:
    """For a problem from ./problems that was found by an installed one's name or function."""
    folder = os.path.join("problems", problem.name)
    if problem.path != os.path.join(folder, SPEC_FILE):
        return None
    if os.path.realpath("problems") == os.path.realpath(bundled_folder()):
        return None
    installed = known_paths(with_local=False)
    others = installed.items() if by_function else ()
    alike = (name for name, path in others if _function_of(path) == problem.main_name)
    hidden = problem.name if problem.name in installed else next(alike, None)
    return hidden and f"This uses {os.path.abspath(folder)}, which hides the installed {hidden}."


def find_problems(references: list[str], uploads: Sequence[str] = ()) -> list[Problem]:
    problems: dict[str, Problem] = {}
    for problem in (find_problem(reference, uploads) for reference in references):
        if (other := problems.setdefault(problem.name, problem)).digest != problem.digest:
            raise InputError(f"{problem.path}: {other.path} has the same name: rename one folder")
    return list(problems.values())


def problem_for(source: str, filename: str) -> tuple[Problem, str | None]:
    """The problem that a submission answers, and a note if that is a guess."""
    defined = definitions_in(source)
    stated = {
        path: _states_function(path) for path in known_paths().values() if os.path.isabs(path)
    }
    # An installed problem that has no `function` is slow to read, so skip one that cannot fit.
    is_settled = any(defined.get(function or "") for function in stated.values())
    unlikely = {
        path
        for path in stated
        if is_settled and not stated[path] and not _mentions(path, defined, filename)
    }
    functions = {
        path: _function_of(path) for path in known_paths().values() if path not in unlikely
    }
    matches = [path for path, function in functions.items() if function in defined]
    matches = [path for path in matches if defined[str(functions[path])]] or matches
    # Other kinds of problem are known by the file's name, or by any of several names.
    if len(matches) != 1 and (
        others := _by_module_or_names(matches or functions, defined, filename)
    ):
        matches = others
    if len(matches) == 1:
        return load_problem(matches[0]), None
    from judge.problem.guess import narrow_down, nearest

    if matches:
        return load_problem(
            narrow_down({path: str(functions[path]) for path in matches}, source, filename)
        ), None
    for path, function in functions.items():
        if function is None:
            load_problem(path)  # A broken problem may be the one that was meant, so report it.
    problem = load_problem(nearest(functions, defined, filename))
    guess = f"No problem's function is defined here. The nearest is {problem.name}."
    return problem, guess if problem.main_name else None


def _mentions(path: str, defined: Mapping[str, bool], filename: str) -> bool:
    words = set(
        re.findall(r"\w+", read_start(path, MAX_FILE_MEGABYTES << 20).decode(errors="replace"))
    )
    return any(
        name in words
        for name in (*filter(defined.get, defined), os.path.basename(filename).partition(".")[0])
    )


def main_names() -> set[str | None]:
    return set(map(_function_of, known_paths().values()))


def _by_module_or_names(paths: Iterable[str], defined: Container[str], filename: str) -> list[str]:
    """The problems that ask for this file's name, or else share the most names."""
    stem, fits = os.path.basename(filename).partition(".")[0], {}
    for path in (path for path in paths if not os.path.isabs(path) or not _states_function(path)):
        with suppress(InputError):
            program = load_problem(path).environment
            shared = sum(name in defined for name in program.names) * (len(program.names) > 1)
            fits[path] = program.module == stem, shared
    best = max(fits.values(), default=(False, 0))
    return [path for path in fits if fits[path] == best] if any(best) else []


def _states_function(path: str) -> str | None:
    """Looks at the one line, since loading every problem would be slow."""
    found = _FUNCTION_KEY.search(read_start(path, MAX_FILE_MEGABYTES << 20))
    return found and found[1].decode()


def _function_of(path: str) -> str | None:
    with suppress(InputError):
        return _states_function(path) or load_problem(path).main_name
    return None


def load_problem(path: str) -> Problem:
    data = read_whole(path, max_megabytes=MAX_FILE_MEGABYTES)
    key = cache.key_for("problem", os.path.abspath(path), data)
    cached: Problem | None = cache.fetch(key)
    if cached:
        return cached._replace(path=path)
    from judge.problem.parse import parse_problem  # yaml and jsonschema take 90 ms to import.

    problem, made_from = parse_problem(data, path)
    cache.store(key, problem, made_from)
    return problem
