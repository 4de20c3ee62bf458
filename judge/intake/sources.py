"""Opens what the command line names, and tells a class from one student's work."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from judge.errors import InputError
from judge.intake.entries import (
    Entry,
    UnusableError,
    entry_for,
    file_entry,
    folder_entries,
    is_clutter,
    legible,
    zip_entries,
)
from judge.intake.names import read_names
from judge.source import MAX_SOURCE_BYTES

Listing = Callable[[], Iterable[Entry]]
_CODE = (".py", ".ipynb")
_OF_RESULTS = ("results.sqlite", ".lock", "feedback")  # An earlier run's --out has all three.
_FEW = 30  # A source with more names at its top is a class.


class Item(NamedTuple):
    is_folder: bool
    listing: Listing


class Source(NamedTuple):
    origin: str
    items: dict[str, Item]  # Each is one student's, or part of it.


def open_sources(
    paths: Sequence[str], functions: Sequence[str], skip: Collection[str]
) -> list[Source]:
    paths = list({os.path.realpath(path): path for path in paths}.values())
    files = [os.path.basename(path) for path in paths if os.path.isfile(path)]
    named = read_names(files)
    opened: dict[str, dict[str, Item]] = {}
    for path in paths:
        try:
            os.stat(path)
            if os.path.isdir(path):
                opened[path] = _opened_folder(path, skip)
            elif path.lower().endswith(".zip") and os.path.basename(path) not in named:
                opened[path] = _zip_items(zip_entries(path))
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        except UnusableError as error:
            if len(paths) == 1:
                raise InputError(f"{path}: {error}") from None
    answers = {path: _answers(items, functions) for path, items in opened.items()}
    among_files = any(name.lower().endswith(_CODE) for name in files)
    loose, sources = Source("", {}), []
    for path in paths:
        if path in opened and not _is_one_students(
            path, opened[path], answers, len(paths), among_files
        ):
            sources.append(Source(path, opened[path]))
            continue
        name, origin = (
            legible(os.path.basename(os.path.abspath(path))),
            os.path.dirname(path) or ".",
        )
        if origin != loose.origin:
            sources.append(loose := Source(origin, {}))
        loose.items[name] = Item(os.path.isdir(path), listing_of(path, name))
    return sources


def listing_of(path: str, name: str) -> Listing:
    if os.path.isdir(path):
        return partial(folder_entries, path, (name,))
    return partial(list, [file_entry(path, (name,))])


def _answers(items: dict[str, Item], functions: Sequence[str]) -> dict[str, bytes] | None:
    """The code of each item that holds an answer. None for what is plainly a class."""
    if len(items) > _FEW or read_names(list(items)):
        return None
    definition = re.compile(rf"def\s+({'|'.join(functions)})\b".encode())
    found = {}
    for name, item in items.items():
        with suppress(UnusableError):
            for entry in islice(item.listing(), 10 * _FEW):
                if entry.read and entry.path.lower().endswith((*_CODE, ".zip")):
                    code = entry.read(MAX_SOURCE_BYTES)
                    if definition.search(code) or entry.path.lower().endswith(".zip"):
                        found[name] = code
    return found


def _is_one_students(
    path: str,
    items: dict[str, Item],
    answers: dict[str, dict[str, bytes] | None],
    sources: int,
    among_files: bool,
) -> bool:
    own = answers[path]
    if own is None:
        return False
    is_clone, is_zip = os.path.exists(os.path.join(path, ".git")), os.path.isfile(path)
    if (is_clone and sources > 1) or (is_zip and among_files):
        return len(own) <= 2
    if len(own) != 1:
        return not own and is_zip and sources > 1
    ((name, code),) = own.items()
    others = [other[:-3] for other in items if other != name and other.endswith(".py")]
    imported = [re.search(rf"(import|from) {re.escape(one)}\b".encode(), code) for one in others]
    # As in ann/work.py and bob/work.py.
    repeated = sum(list(found or ()) == [name] for found in answers.values()) > 1
    return is_clone or repeated or (is_zip and sources > 1) or (any(imported) and all(imported))


def _folder_items(folder: str, skip: Collection[str]) -> Iterator[tuple[str, Item]]:
    for item in [item for item in os.scandir(folder) if not is_clutter(item.name)]:
        name = legible(item.name)
        if item.is_dir(follow_symlinks=False):
            is_results = all(os.path.exists(os.path.join(item.path, one)) for one in _OF_RESULTS)
            if os.path.realpath(item.path) not in skip and not is_results:
                yield name, Item(True, listing_of(item.path, name))
        else:
            yield name, Item(False, partial(list, [entry_for(item, ())]))


def _opened_folder(folder: str, skip: Collection[str]) -> dict[str, Item]:
    items = dict(_folder_items(folder, skip))
    lone = os.path.join(folder, next(iter(items))) if len(items) == 1 else ""
    # Only a zip that lies alone. Beside others, a student could use such names to pass as them.
    if lone.lower().endswith(".zip") and not os.path.islink(lone) and not read_names(list(items)):
        with suppress(UnusableError):
            inside = _zip_items(zip_entries(lone))
            return inside if read_names(list(inside)) else items
    return items


def _zip_items(entries: list[Entry]) -> dict[str, Item]:
    # Zipping a class's folder puts one level above the students.
    while len(tops := {entry.parts[0] for entry in entries}) == 1 and not read_names(list(tops)):
        below = {entry.parts[1] for entry in entries if len(entry.parts) > 1}
        if len(below) < 2 and not read_names(list(below)):
            break
        entries = [entry._replace(parts=entry.parts[1:]) for entry in entries if entry.parts[1:]]
    by_top: dict[str, list[Entry]] = {}
    for entry in entries:
        by_top.setdefault(entry.parts[0], []).append(entry)
    return {
        name: Item(len(held[0].parts) > 1 or held[0].read is None, partial(list, held))
        for name, held in by_top.items()
    }
