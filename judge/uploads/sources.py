"""Opens what the command line names."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from judge.base.errors import InputError
from judge.base.files import legible
from judge.uploads.listing import (
    Item,
    Listing,
    UnusableError,
    UploadedFile,
    entry_for,
    file_entry,
    folder_entries,
    is_clutter,
    zip_entries,
)
from judge.uploads.names import CANVAS, read_names
from judge.uploads.one_or_many import single_students

_OF_RESULTS = ("results.sqlite", ".lock", "feedback")  # An earlier run's --out has all three.


class Source(NamedTuple):
    """A folder or a zip from the command line that holds students' work."""

    origin: str
    items: dict[str, Item]  # Each is one student's, or part of it.


def open_sources(
    paths: Sequence[str], functions: Sequence[str], skip: Collection[str], each: str | None
) -> list[Source]:
    """`each` says whether a folder or a zip is a `student` or a `class`. None leaves it open."""
    paths = list({os.path.realpath(path): path for path in paths}.values())
    opened = _open_containers(paths, skip, each == "class")
    if each:
        of_one_student = set(opened if each == "student" else ())
    else:
        plain = {path: items for path, items in opened.items() if not read_names(list(items))}
        of_one_student = single_students(plain, len(paths) - len(opened), functions)
    loose, sources = Source("", {}), []
    for path in paths:
        if path in opened and path not in of_one_student:
            sources.append(Source(path, opened[path]))
            continue
        if (origin := os.path.dirname(path) or ".") != loose.origin:
            sources.append(loose := Source(origin, {}))
        name = legible(os.path.basename(os.path.abspath(path)))
        loose.items[name] = Item(os.path.isdir(path), listing_of(path, name))
    return sources


def _open_containers(
    paths: Sequence[str], skip: Collection[str], each_is_class: bool
) -> dict[str, dict[str, Item]]:
    """The folders and zips that no platform has named as one student's."""
    names = {path: os.path.basename(os.path.abspath(path)) for path in paths}
    # A folder called `class_2027_1_a` only looks as if Canvas had named it: it names files alone.
    senders = read_names(list(names.values()))
    named = {
        path
        for path, name in names.items()
        if name in senders and (senders[name].platform != CANVAS or os.path.isfile(path))
    }
    opened = {}
    for path in paths:
        try:
            os.stat(path)
            if path in named:
                continue
            if os.path.isdir(path):
                opened[path] = _opened_folder(path, skip)
            elif path.lower().endswith(".zip"):
                opened[path] = _zip_items(zip_entries(path))
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        except UnusableError as error:
            if len(paths) == 1 or each_is_class:
                raise InputError(f"{path}: {error}") from None
    return opened


def listing_of(path: str, name: str) -> Listing:
    if os.path.isdir(path):
        return partial(folder_entries, path, (name,))
    return partial(list, [file_entry(path, (name,))])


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


def _zip_items(entries: list[UploadedFile]) -> dict[str, Item]:
    # Zipping a class's folder puts one level above the students.
    while len(tops := {entry.parts[0] for entry in entries}) == 1 and not read_names(list(tops)):
        below = {entry.parts[1] for entry in entries if len(entry.parts) > 1}
        if len(below) < 2 and not read_names(list(below)):
            break
        entries = [entry._replace(parts=entry.parts[1:]) for entry in entries if entry.parts[1:]]
    by_top: dict[str, list[UploadedFile]] = {}
    for entry in entries:
        by_top.setdefault(entry.parts[0], []).append(entry)
    return {
        name: Item(len(held[0].parts) > 1 or held[0].read is None, partial(list, held))
        for name, held in by_top.items()
    }
