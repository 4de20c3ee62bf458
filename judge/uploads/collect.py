"""Sorts the files of a class by student."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from judge.base.errors import InputError
from judge.model import Person
from judge.uploads.listing import Item, Listing, is_code, stem_of
from judge.uploads.names import Sender, blackboard_assignment, composed, read_by_pattern, read_names
from judge.uploads.sources import listing_of, open_sources

_COURSE_FILE = re.compile(
    r".*\.(csv|xlsx?|json|ya?ml|toml|log|sqlite.*)"
    r"|(readme|license|makefile|requirements|notes|instructions|handout|assignment|syllabus|rubric"
    r"|index|report|changelog)(\.(txt|pdf|docx?|md|html?))?",
    re.IGNORECASE,
)
_MAX_ATTEMPTS = 50
_COURSE_FOLDERS = ("venv", "env")
_MADE_BY_A_PLATFORM = re.compile(r"\d{3}\D+\d{3}|20\d\d\W\d\d?\W\d|(?<!\d)20\d{12}")
_UNKNOWN_FORM = (
    "This name is in no form that the judge knows, so it counts as a student of its own. "
    "--names says how to read such names."
)


@dataclass
class Upload:
    """Everything that one student handed in. Files are listed and read only when needed."""

    student: str
    id: str = ""
    late: bool = False
    parts: list[tuple[Sender, Listing]] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # About whose it is, for staff to check.
    enrolled: Person | None = None  # Who they are on a roster.

    @property
    def person(self) -> Person:
        return self.enrolled or Person(self.student, self.id)

    @property
    def key(self) -> str:
        return self.person.key

    @property
    def platform(self) -> str:
        return self.parts[0][0].platform if self.parts else ""

    def over_time(self) -> list[tuple[str, "Upload"]]:
        """Each time at which something was handed in, with all that was in by then."""
        times = sorted({sender.time for sender, _ in self.parts} - {""})[-_MAX_ATTEMPTS:]
        return [
            (time, replace(self, parts=[part for part in self.parts if part[0].time <= time]))
            for time in times
        ] or [("", self)]


class Layout(NamedTuple):
    """What the instructor says of the sources, where the judge would have to guess."""

    each: str | None = None  # Whether a folder or a zip is a `student` or a `class`.
    names: re.Pattern[str] | None = None


def collect_uploads(
    paths: Sequence[str], functions: Sequence[str], skip: Sequence[str], layout: Layout
) -> tuple[list[Upload], list[str]]:
    """Also gives the names that are nobody's work. `skip` are the judge's own folders."""
    each = layout.each or (layout.names and "class")
    sources = open_sources(paths, functions, {os.path.realpath(path) for path in skip}, each)
    assignments = [blackboard_assignment(list(source.items)) for source in sources]
    students, ignored = _Students(), []
    for origin, items in sources:
        senders = _senders(items, assignments, layout.names)
        for name, item in sorted(items.items()):
            if name in senders:
                students.add(senders[name], item, origin)
            elif _is_of_the_course(name, item):
                ignored.append(name)
            else:
                sender = Sender(name) if item.is_folder else Sender(stem_of(name), file=name)
                upload = students.add(sender, item, origin)
                if (
                    senders or layout.names or _MADE_BY_A_PLATFORM.search(name)
                ) and not upload.doubts:
                    upload.doubts.append(_UNKNOWN_FORM)
    if not students.uploads:
        raise InputError(f"{', '.join(paths)}: no submissions were found here")
    uploads = sorted(students.uploads.values(), key=lambda one: (one.student.casefold(), one.key))
    return uploads, ignored


def _senders(
    items: dict[str, Item], assignments: list[str], pattern: re.Pattern[str] | None
) -> dict[str, Sender]:
    if pattern is None:
        return read_names(list(items), assignments)
    found = {name: sender for name in items if (sender := read_by_pattern(name, pattern))}
    return {
        name: sender if sender.file or items[name].is_folder else sender._replace(file=name)
        for name, sender in found.items()
        if not _is_of_the_course(name, items[name])
    }


def _is_of_the_course(name: str, item: Item) -> bool:
    if item.is_folder:
        return name in _COURSE_FOLDERS
    return bool(_COURSE_FILE.fullmatch(name)) and not any(map(is_code, item.listing()))


class _Students:
    """An id is one person everywhere. A name is one only in one source, and in one spelling."""

    def __init__(self) -> None:
        self.uploads: dict[str, Upload] = {}
        self._by_spelling: dict[tuple[str, str], Upload] = {}

    def add(self, sender: Sender, item: Item, origin: str) -> Upload:
        upload = Upload(composed(sender.student), composed(sender.id))
        if sender.id:
            upload = self.uploads.setdefault(upload.key, upload)
        elif (origin, sender.student) in self._by_spelling:
            upload = self._by_spelling[origin, sender.student]
        else:
            self._tell_from_namesakes(upload, origin)
            self.uploads[upload.key] = self._by_spelling[origin, sender.student] = upload
        upload.late |= sender.late
        upload.parts.append((sender, item.listing))
        return upload

    def _tell_from_namesakes(self, upload: Upload, origin: str) -> None:
        if upload.key in self.uploads:
            upload.doubts.append(f"There is another {upload.student}, who is graded apart.")
        while upload.key in self.uploads:
            upload.student += f" ({origin})"


def single_upload(path: str) -> Upload:
    """A folder or a zip that is all one student's."""
    name = os.path.basename(os.path.abspath(path))
    try:
        return Upload(name, parts=[(Sender(name, file=name), listing_of(path, name))])
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
