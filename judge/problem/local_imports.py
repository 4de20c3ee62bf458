"""Finds the modules that a problem's filters, strategies and generators import.

They are read with the problem, since the sandbox cannot open files outside the problem's folder.
"""

import os
import sys
from collections.abc import Iterator

from judge.base.syntax import imported_modules


def imported_files(source: str, folders: list[str], package: str) -> Iterator[tuple[str, str]]:
    """The path and the package of each file under `folders` that the source may import."""
    for name in imported_modules(source, package):
        words = name.split(".")
        if words[0] in sys.stdlib_module_names or not all(words) or os.sep in name:
            continue
        for folder in folders:
            stem = os.path.join(folder, *words)
            if _lies_in(folders, path := f"{stem}.py"):
                yield path, name.rpartition(".")[0]
            elif _lies_in(folders, path := os.path.join(stem, "__init__.py")):
                yield path, name


def _lies_in(folders: list[str], path: str) -> bool:
    """A link must not bring in a file from elsewhere."""
    homes = tuple(os.path.join(os.path.realpath(folder), "") for folder in folders)
    return os.path.isfile(path) and os.path.realpath(path).startswith(homes)
