"""Finds the student's own modules that their solution imports."""

import sys
from collections.abc import Mapping

from judge.base.syntax import imported_modules
from judge.sandbox.inside.helpers import OWN_PACKAGE
from judge.uploads.contents import CodeFile
from judge.uploads.listing import plain_name

Parts = tuple[str, ...]


def own_modules(main: CodeFile, files: Mapping[Parts, CodeFile]) -> tuple[tuple[str, str], ...]:
    sources = {
        (*parts[:-1], parts[-1][:-3]): file.submission.source
        for parts, file in files.items()
        if parts[-1].lower().endswith(".py") and file is not main and not file.submission.unusable
    }
    folders = {parts[:depth] for parts in sources for depth in range(len(parts))}
    newest = {
        plain_name(parts[-1][:-3]): (*parts[:-1], parts[-1][:-3])
        for parts in sorted(files, key=lambda parts: files[parts].sender.order)
        if (*parts[:-1], parts[-1][:-3]) in sources
    }
    home = main.parts[:-1]
    roots = [home[:depth] for depth in range(len(home), -1, -1)]
    found: dict[str, str] = {}
    waiting = [(OWN_PACKAGE, main.submission.source)] if sources else []
    for package, source in waiting:
        for name in imported_modules(source, package):
            first, *rest = name.split(".")
            if name in found or first == "numpy":
                continue
            if first == OWN_PACKAGE:
                places = [(*home, *rest)]
            elif first in sys.stdlib_module_names:
                places = [(*home, first, *rest)] if (*home, first) in sources else []
            else:  # Last, wherever it lies: the student may have added that folder to sys.path.
                places = [(*root, first, *rest) for root in roots]
                places += [newest[first.lower()]] if not rest and first.lower() in newest else []
            place = next((one for one in places if one in sources or one in folders), None)
            if place is not None:
                found[name] = sources.get(place, sources.get((*place, "__init__"), ""))
                waiting.append((name.rpartition(".")[0] if place in sources else name, found[name]))
    return tuple(sorted(found.items()))
