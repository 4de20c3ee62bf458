"""Sorts the files of a class by student."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from judge.errors import InputError
from judge.intake.entries import (
    Entry,
    UnusableError,
    entry_for,
    file_entry,
    folder_entries,
    is_clutter,
    is_only_a_venv,
    legible,
    zip_entries,
)
from judge.intake.names import Sender, read_names

Listing = Callable[[], Iterable[Entry]]
_COURSE_FILE = re.compile(
    r".*\.(csv|xlsx?|html?|md|json|ya?ml|toml|log|sqlite.*)"
    r"|(readme|license|makefile|requirements|notes|instructions|handout|assignment|syllabus|rubric)"
    r"(\.(txt|pdf|docx?))?",
    re.IGNORECASE,
)


@dataclass
class Upload:
    """Everything that one student handed in. Files are listed and read only when needed."""

    student: str
    id: str = ""
    late: bool = False
    parts: list[tuple[Sender, Listing]] = field(default_factory=list)

    @property
    def key(self) -> str:
        return f"id {self.id}" if self.id else f"name {self.student}"


def collect_uploads(
    sources: Sequence[str], *, skip: Sequence[str], merge_names: bool
) -> tuple[list[Upload], list[str]]:
    """Also gives the names that are nobody's work. `skip` are the judge's own folders."""
    sources = list({os.path.realpath(source): source for source in sources}.values())
    loose = read_names([os.path.basename(source) for source in sources if os.path.isfile(source)])
    uploads: dict[str, Upload] = {}
    origins: dict[str, str] = {}
    ignored = []
    for source in sources:
        origin, items = _open(source, skip, alone=len(sources) == 1, loose=loose)
        senders = read_names(list(items)) | loose
        for name, (is_folder, listing) in items.items():
            if name not in senders and not is_folder and _COURSE_FILE.fullmatch(name):
                ignored.append(name)
                continue
            plain = Sender(name) if is_folder else Sender(_stem(name), file=name)
            sender = senders.get(name, plain)
            upload = Upload(sender.student, sender.id)
            if origins.setdefault(upload.key, origin) != origin and not (sender.id or merge_names):
                upload.student += f" ({origin})"  # A namesake in another section.
            upload = uploads.setdefault(upload.key, upload)
            upload.late |= sender.late
            upload.parts.append((sender, listing))
    if not uploads:
        raise InputError(f"{', '.join(sources)}: no submissions were found here")
    return sorted(uploads.values(), key=lambda one: (one.student.casefold(), one.key)), ignored


def single_upload(path: str) -> Upload:
    """A folder or a zip that is all one student's."""
    name = os.path.basename(os.path.abspath(path))
    try:
        return Upload(name, parts=[(Sender(name, file=name), _listing(path, name))])
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def _open(
    source: str, skip: Sequence[str], *, alone: bool, loose: dict[str, Sender]
) -> tuple[str, dict[str, tuple[bool, Listing]]]:
    """Where a source is, and for each name at its top: whether it is a folder, and its files."""
    name = os.path.basename(os.path.abspath(source))
    try:
        if os.path.isdir(source) and (alone or not os.path.exists(os.path.join(source, ".git"))):
            return source, dict(_folder_items(source, {os.path.realpath(path) for path in skip}))
        os.stat(source)
        if name.lower().endswith(".zip") and name not in loose:
            items = _zip_items(zip_entries(source))
            if alone or read_names(list(items)):
                return source, items
    except OSError as error:
        raise InputError(f"{source}: {error.strerror}") from None
    except UnusableError as error:
        if alone:
            raise InputError(f"{source}: {error}") from None
    return os.path.dirname(source) or ".", {name: (os.path.isdir(source), _listing(source, name))}


def _folder_items(folder: str, skip: set[str]) -> Iterator[tuple[str, tuple[bool, Listing]]]:
    for item in os.scandir(folder):
        if is_clutter(item.name) or os.path.realpath(item.path) in skip:
            continue
        if not item.is_dir(follow_symlinks=False):
            entry = entry_for(item, ())
            yield entry.path, (False, partial(list, [entry]))
        elif not is_only_a_venv(item):
            yield legible(item.name), (True, _listing(item.path, legible(item.name)))


def _zip_items(entries: list[Entry]) -> dict[str, tuple[bool, Listing]]:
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
        name: (len(held[0].parts) > 1 or held[0].read is None, partial(list, held))
        for name, held in by_top.items()
    }


def _listing(path: str, name: str) -> Listing:
    if os.path.isdir(path):
        return partial(folder_entries, path, (name,))
    return partial(list, [file_entry(path, (name,))])


def _stem(name: str) -> str:
    return os.path.splitext(re.sub(r"(?i)\.(py|tar)(?=\.\w+$)", "", name))[0]
