"""Finds the student's own modules that their solution imports."""

import ast
import sys
from collections.abc import Iterator, Mapping

from judge.intake.unpack import CodeFile
from judge.sandbox.inside.helpers import OWN_PACKAGE
from judge.source import parse_quietly

Parts = tuple[str, ...]


def own_modules(main: CodeFile, files: Mapping[Parts, CodeFile]) -> tuple[tuple[str, str], ...]:
    sources = {
        (*parts[:-1], parts[-1][:-3]): file.submission.source
        for parts, file in files.items()
        if parts[-1].lower().endswith(".py") and file is not main and not file.submission.unusable
    }
    folders = {parts[:depth] for parts in sources for depth in range(len(parts))}
    home = main.parts[:-1]
    roots = [home[:depth] for depth in range(len(home), -1, -1)]
    found: dict[str, str] = {}
    waiting = [(OWN_PACKAGE, main.submission.source)] if sources else []
    for package, source in waiting:
        for name in _imported(source, package):
            first, *rest = name.split(".")
            if name in found or first == "numpy":
                continue
            if first == OWN_PACKAGE:
                places = [(*home, *rest)]
            elif first in sys.stdlib_module_names:
                places = [(*home, first, *rest)] if (*home, first) in sources else []
            else:  # Last, wherever it lies: the student may have added that folder to sys.path.
                places = [(*root, first, *rest) for root in roots]
                places += [one for one in sources if not rest and one[-1].lower() == first.lower()]
            place = next((one for one in places if one in sources or one in folders), None)
            if place is not None:
                found[name] = sources.get(place, sources.get((*place, "__init__"), ""))
                waiting.append((name.rpartition(".")[0] if place in sources else name, found[name]))
    return tuple(sorted(found.items()))


def _imported(source: str, package: str) -> Iterator[str]:
    """Every module that the source may import, parents first."""
    tree = parse_quietly(source)
    # A notebook with one broken cell does not parse as a whole.
    lines = [] if tree else [line.strip() for line in source.split("\n") if "import " in line]
    for root in [tree, *map(parse_quietly, lines)]:
        for node in ast.walk(root) if root else ():
            if isinstance(node, ast.Import | ast.ImportFrom):
                base: list[str] = []
                if isinstance(node, ast.ImportFrom):
                    parents = package.split(".")
                    base = parents[: len(parents) - node.level + 1] if node.level else []
                    base += node.module.split(".") if node.module else []
                for alias in node.names:
                    words = [*base, *alias.name.split(".")]
                    yield from (".".join(words[: count + 1]) for count in range(len(words)))
