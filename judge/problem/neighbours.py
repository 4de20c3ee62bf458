"""Finds the modules that a problem's filters, strategies and generators import.

They are read with the problem, since the sandbox cannot open files outside the problem's folder.
"""

import os
import sys
from collections.abc import Iterator

from judge.source import imported_modules


def imported_files(source: str, folders: list[str], package: str) -> Iterator[tuple[str, str]]:
    """The path and the package of each file under `folders` that the source may import."""
    for name in imported_modules(source, package):
        words = name.split(".")
        if words[0] in sys.stdlib_module_names or not all(words) or os.sep in name:
            continue
        for stem in (os.path.join(folder, *words) for folder in folders):
            if os.path.isfile(f"{stem}.py"):
                yield f"{stem}.py", name.rpartition(".")[0]
            elif os.path.isfile(os.path.join(stem, "__init__.py")):
                yield os.path.join(stem, "__init__.py"), name
