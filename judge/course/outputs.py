"""Writes a class's reports, reading one student's results at a time."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from judge.base import cache
from judge.base.errors import InputError
from judge.base.files import make_folder, read_start, write_whole
from judge.model import Attempt, FullAttempt, total_score
from judge.report.grades import GradesTable
from judge.report.student_view import for_student
from judge.report.style import Style
from judge.report.text import to_text
from judge.store.result_store import ResultStore
from judge.uploads.collect import Upload

if TYPE_CHECKING:
    from judge.report.class_page import ClassPage

_MAX_NAME_BYTES = 120
OPENING = "Feedback for "


class Reports:
    """A class's feedback files, grades.csv and report.html."""

    def __init__(self, folder: str, store: ResultStore, uploads: Sequence[Upload]) -> None:
        self.students: list[list[Attempt]] = []
        self._folder, self._store = folder, store
        self._names = _file_names(uploads)
        self._table = GradesTable()
        make_folder(os.path.join(folder, "feedback"), private=True)

    @cached_property
    def _page(self) -> "ClassPage":
        from judge.report.class_page import ClassPage  # Once the workers are busy: it is slow.

        return ClassPage()

    def add(self, attempts: list[Attempt]) -> None:
        self.students.append(attempts)
        work = [self._store.in_full(attempt) for attempt in attempts]
        path = os.path.join(self._folder, "feedback", self._names[attempts[0].person.key])
        try:
            write_whole(path, feedback_text(work).encode())
        except InputError as error:
            work = [one._replace(attempt=one.attempt.to_check(f"{error}.")) for one in work]
        except Exception as error:  # One student's odd result must not cost the others theirs.
            why = f"Its details cannot be shown ({type(error).__name__})."
            work = [one.without_details(why) for one in work]
            write_whole(path, feedback_text(work).encode())
        self._table.add(self._page.add(work))

    @property
    def to_check(self) -> list[tuple[Attempt, str]]:
        return [(attempt, why) for _, attempt, why in self._page.to_check]

    def finish(self, notices: Sequence[str]) -> None:
        page = self._page.to_html(notices=notices).encode(errors="backslashreplace")
        for name, data in (("grades.csv", self._table.to_bytes()), ("report.html", page)):
            write_whole(os.path.join(self._folder, name), data, private=True)
        current = set(self._names.values())
        for item in os.scandir(os.path.join(self._folder, "feedback")):
            # An earlier run's file would be handed out with the rest. The database can remake it.
            stale = item.name not in current and item.is_file()
            if stale and read_start(item.path, len(OPENING)) == OPENING.encode():
                os.unlink(item.path)


def _file_names(uploads: Sequence[Upload]) -> dict[str, str]:
    """Safe on every system, and distinct even where letter case is ignored."""
    stems = {}
    for upload in uploads:
        stem = re.sub(r"[^\w.@-]+", "_", "_".join(dict.fromkeys((upload.student, upload.id))))
        stems[upload.key] = stem.encode()[:_MAX_NAME_BYTES].decode(errors="ignore").strip("._-")
    uses = Counter(stem.casefold() for stem in ("", *stems.values()))
    return {
        key: f"{stem}_{cache.digest(key)[:8]}.txt" if uses[stem.casefold()] > 1 else f"{stem}.txt"
        for key, stem in stems.items()
    }


def feedback_text(work: list[FullAttempt]) -> str:
    style = Style()
    sections = [style(f"{OPENING}{work[0].attempt.person.name}") + "\n"]
    if len(work) > 1 and (total := total_score([one.result.score for one in work])) is not None:
        sections[0] += f"Total: {total:g}/{sum(full.result.max_score for full in work)}\n"
    for attempt, _, result in work:
        notes = [f"This is for {attempt.file}."] if attempt.file else []
        if attempt.late:
            notes.append("It was late.")
        shown = for_student(result)
        remarks = [remark for remark in attempt.remarks if remark != result.reason]
        sections.append(to_text(shown._replace(notes=(*shown.notes, *notes, *remarks))))
    return "\n".join(sections)
