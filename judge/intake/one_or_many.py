"""Tells a folder or a zip that is one student's work from one that holds a class."""

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice

from judge.intake.entries import CODE, Item, UnusableError
from judge.intake.names import read_names
from judge.source import MAX_SOURCE_BYTES

_PROJECT_FILE = re.compile(r"test|setup|main|init|util|plot|demo|run", re.IGNORECASE)
_FEW = 30  # A source with more names at its top is a class.
_MAX_LOOKED_AT = 300  # Files in one item.


def single_students(
    paths: Sequence[str], opened: Mapping[str, Mapping[str, Item]], functions: Sequence[str]
) -> set[str]:
    """Those of the opened paths that are not a class. In doubt, one is a class."""
    answers_in = {
        path: _answers(items, functions)
        for path, items in opened.items()
        if len(items) <= _FEW and not read_names(list(items))
    }
    lone_names = Counter(name for found in answers_in.values() if len(found) == 1 for name in found)
    has_company = len(paths) > 1
    most_are_lone = has_company and 2 * lone_names.total() > len(paths)  # As `class/*` gives.
    among_files = any(path.lower().endswith(CODE) and os.path.isfile(path) for path in paths)

    def is_one_students(path: str, answers: dict[str, bytes]) -> bool:
        is_clone, is_zip = os.path.exists(os.path.join(path, ".git")), os.path.isfile(path)
        if most_are_lone or (is_clone and has_company) or (is_zip and among_files):
            return len(answers) <= 2  # The second may be the starter code.
        if is_zip and has_company:
            return len(answers) <= 1
        if len(answers) != 1:
            return False
        ((name, code),) = answers.items()
        if lone_names[name] > 1:  # As in ann/work.py and bob/work.py.
            return True
        modules = [other[:-3] for other in opened[path] if other != name and other.endswith(".py")]
        strangers = [module for module in modules if not _imports(code, module)]
        if is_clone:
            return all(map(_PROJECT_FILE.search, strangers))
        return bool(modules) and not strangers

    return {path for path, answers in answers_in.items() if is_one_students(path, answers)}


def _answers(items: Mapping[str, Item], functions: Sequence[str]) -> dict[str, bytes]:
    """The code of each item that holds an answer. A zip is taken to hold one."""
    definition = re.compile(rf"def\s+({'|'.join(functions)})\b".encode())
    found = {}
    for name, item in items.items():
        with suppress(UnusableError):
            for entry in islice(item.listing(), _MAX_LOOKED_AT):
                if entry.read and entry.path.lower().endswith(".zip"):
                    found[name] = b""
                elif entry.read and entry.path.lower().endswith(CODE):
                    code = entry.read(MAX_SOURCE_BYTES)
                    found |= {name: code} if definition.search(code) else {}
    return found


def _imports(code: bytes, module: str) -> bool:
    return bool(re.search(rf"(import|from) {re.escape(module)}\b".encode(), code))
