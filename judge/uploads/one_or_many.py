"""Tells a folder or a zip that is one student's work from one that holds a class."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Literal, NamedTuple

from judge.base.errors import InputError
from judge.base.source import functions_defined
from judge.submission.reading import read_code
from judge.uploads.listing import Item, UnusableError, is_code, stem_of

_MAX_LOOKED_AT = 300  # Files in one item.
_PLAINLY_A_CLASS = 30  # Files and folders at the top.
_IMPORT = re.compile(r"\b(?:import|from)[ \t]+([\w., \t]+)")


class _Look(NamedTuple):
    """What a folder or a zip seems to be, from the files and folders at its top."""

    shape: Literal["student", "class", "unclear"]
    answers: frozenset[str]  # The names of those that define a problem's function.
    with_code: int


def single_students(
    opened: Mapping[str, Mapping[str, Item]], others: int, functions: Sequence[str]
) -> set[str]:
    """Those of the opened folders and zips that are one student's. Raises InputError in doubt.

    `others` counts the sources that are plainly one student's, such as Python files.
    """
    if len(opened) == 1 and not others:
        ((path, items),) = opened.items()
        return {path} if _is_student_when_alone(path, items, functions) else set()
    looks = {path: _look(items, functions) for path, items in opened.items()}
    shapes = {path: look.shape for path, look in looks.items()}
    shapes |= {path: "student" for path in looks if shapes[path] == "unclear" and _is_clone(path)}
    odd = [path for path, shape in shapes.items() if shape != "student"]
    if not odd:
        return set(opened)
    # Students' folders can hold several versions too, but those would have the same names.
    differ = len({look.answers for look in looks.values()}) == len(looks)
    if differ and all(one.shape == "class" and len(one.answers) > others for one in looks.values()):
        return set()
    raise _unclear(odd[0])


def _is_student_when_alone(path: str, items: Mapping[str, Item], functions: Sequence[str]) -> bool:
    if len(items) >= _PLAINLY_A_CLASS:
        return False
    look = _look(items, functions)
    if look.shape == "unclear" and _is_clone(path):
        raise _unclear(path)
    return look.shape == "student" and (look.with_code > 1 or _is_clone(path))


def _unclear(path: str) -> InputError:
    return InputError(
        f"{path}: this could be one student's work, or a class. Add `--each student` if each "
        "folder and zip that you named is one student's, or `--each class` if each holds a class."
    )


def _look(items: Mapping[str, Item], functions: Sequence[str]) -> _Look:
    code: dict[str, str] = {}
    for name, item in items.items():
        if (text := _code_in(item, functions[0])) is not None:
            code[stem_of(name)] = code.get(stem_of(name), "") + f"{text}\n"
    defined = {name: {*functions} & {*functions_defined(text)} for name, text in code.items()}
    answers = frozenset(name for name in code if defined[name])
    # One student may answer each problem in a file of its own, but not one problem twice.
    if sum(map(len, defined.values())) > len(set().union(*defined.values())):
        return _Look("class", answers, len(code))
    is_one = len(code) < 2 or _linked_to(answers, code) == code.keys()
    return _Look("student" if is_one else "unclear", answers, len(code))


def _code_in(item: Item, function: str) -> str | None:
    """None if it has none. A zip is taken to hold an answer."""
    texts = []
    with suppress(UnusableError):
        for entry in islice(item.listing(), _MAX_LOOKED_AT):
            if entry.read and entry.path.lower().endswith(".zip"):
                texts.append(f"def {function}")
            elif entry.read and is_code(entry):
                texts.append(read_code(entry.parts[-1], entry.read).source)
    return "\n".join(texts) if texts else None


def _linked_to(answers: frozenset[str], code: Mapping[str, str]) -> set[str]:
    """The answers, and whatever imports them or is imported by them, directly or not."""
    imports = {
        name: set(re.findall(r"\w+", " ".join(_IMPORT.findall(text))))
        for name, text in code.items()
    }
    linked = list(answers)
    for name in linked:
        near = (other for other in code if other in imports[name] or name in imports[other])
        linked += [other for other in near if other not in linked]
    return set(linked)


def _is_clone(path: str) -> bool:
    return os.path.exists(os.path.join(path, ".git"))
