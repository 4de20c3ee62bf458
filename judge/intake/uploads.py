"""Sorts the files of a class by student."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from judge.errors import InputError
from judge.graded import person_key
from judge.intake.entries import Listing
from judge.intake.names import Sender, blackboard_assignment, read_names
from judge.intake.sources import listing_of, open_sources

_COURSE_FILE = re.compile(
    r".*\.(csv|xlsx?|html?|md|json|ya?ml|toml|log|sqlite.*)"
    r"|(readme|license|makefile|requirements|notes|instructions|handout|assignment|syllabus|rubric)"
    r"(\.(txt|pdf|docx?))?",
    re.IGNORECASE,
)
_COURSE_FOLDERS = ("venv", "env")


@dataclass
class Upload:
    """Everything that one student handed in. Files are listed and read only when needed."""

    student: str
    id: str = ""
    late: bool = False
    parts: list[tuple[Sender, Listing]] = field(default_factory=list)

    @property
    def key(self) -> str:
        return person_key(self.student, self.id)


def collect_uploads(
    paths: Sequence[str], functions: Sequence[str], skip: Sequence[str]
) -> tuple[list[Upload], list[str]]:
    """Also gives the names that are nobody's work. `skip` are the judge's own folders."""
    sources = open_sources(paths, functions, {os.path.realpath(path) for path in skip})
    assignments = [blackboard_assignment(list(source.items)) for source in sources]
    uploads: dict[str, Upload] = {}
    origins: dict[str, str] = {}
    ignored = []
    for origin, items in sources:
        senders = read_names(list(items), assignments)
        for name, (is_folder, listing) in sorted(items.items()):
            of_the_course = name in _COURSE_FOLDERS if is_folder else _COURSE_FILE.fullmatch(name)
            if of_the_course and name not in senders:
                ignored.append(name)
                continue
            sender = senders.get(
                name, Sender(name) if is_folder else Sender(_stem(name), file=name)
            )
            upload = Upload(sender.student, sender.id)
            # With several problems, two sources are likelier two parts of the work than sections.
            elsewhere = origins.setdefault(upload.key, origin) != origin
            if elsewhere and not sender.id and len(functions) == 1:
                upload.student += f" ({origin})"
            upload = uploads.setdefault(upload.key, upload)
            upload.late |= sender.late
            upload.parts.append((sender, listing))
    if not uploads:
        raise InputError(f"{', '.join(paths)}: no submissions were found here")
    return sorted(uploads.values(), key=lambda one: (one.student.casefold(), one.key)), ignored


def single_upload(path: str) -> Upload:
    """A folder or a zip that is all one student's."""
    name = os.path.basename(os.path.abspath(path))
    try:
        return Upload(name, parts=[(Sender(name, file=name), listing_of(path, name))])
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def _stem(name: str) -> str:
    return os.path.splitext(re.sub(r"(?i)\.(py|tar)(?=\.\w+$)", "", name))[0]
