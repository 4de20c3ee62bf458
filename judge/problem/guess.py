"""Tells which problem a file answers when its functions do not settle that.

`functions` gives each problem's function, by the problem's path.
"""

import os
import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher

from judge.base.errors import InputError
from judge.base.syntax import outermost, parse_quietly
from judge.model import name_of


def narrow_down(functions: dict[str, str], source: str, filename: str) -> str:
    """Prefers a function that no other one calls, then a local problem, then the file's name."""
    tree = parse_quietly(source)
    outer = outermost(tree, list(functions.values())) if tree else functions.values()
    matches = [path for path in functions if functions[path] in outer]
    matches = [path for path in matches if not os.path.isabs(path)] or matches
    named = _named_after(filename, {path: functions[path] for path in matches})
    if len(matches) > 1 and not named:
        names = " and ".join(map(name_of, matches))
        raise InputError(f"{filename}: this could answer {names}: choose with --problem")
    return named or matches[0]


def nearest(functions: Mapping[str, str | None], defined: Iterable[str], filename: str) -> str:
    scores = [
        (SequenceMatcher(None, simplified(name), simplified(function)).ratio(), path)
        for name in sorted(defined)[:200]
        for path, function in functions.items()
        if function
    ]
    score, path = max(scores, key=lambda scored: scored[0], default=(0.0, ""))
    if found := path if score >= 0.7 else _named_after(filename, functions):
        return found
    raise InputError(
        f"{filename}: this defines no problem's function: "
        "name the problem with --problem (`judge list` shows them)"
    )


def simplified(name: str | None) -> str:
    return re.sub(r"[\W_]", "", name or "").lower()


def _named_after(filename: str, functions: Mapping[str, str | None]) -> str | None:
    parts = os.path.splitext(os.path.abspath(filename))[0].split(os.sep)[-3:]
    for part in map(simplified, reversed(parts)):
        for path, function in functions.items():
            if part and part in (simplified(function), simplified(name_of(path))):
                return path
    return None
