"""Writes a class's reports, reading one student's results at a time."""

import os
import re
from collections import Counter
from collections.abc import Sequence

from judge import cache
from judge.errors import InputError
from judge.files import write_whole
from judge.graded import Handin
from judge.report.class_page import ClassPage
from judge.report.feedback import feedback_text
from judge.report.grades import GradesTable
from judge.store.ledger import Entry, Ledger

_MAX_NAME_BYTES = 120


def write_reports(folder: str, ledger: Ledger, students: Sequence[list[Entry]]) -> None:
    feedback = os.path.join(folder, "feedback")
    try:
        os.makedirs(feedback, exist_ok=True)
    except OSError as error:
        raise InputError(f"{feedback}: cannot make the folder: {error.strerror}") from None
    page, table = ClassPage(), GradesTable()
    for entries, name in zip(students, _file_names([entries[0].handin for entries in students])):
        work = [ledger.graded(entry) for entry in entries]
        page.add(work)
        table.add(work)
        write_whole(os.path.join(feedback, name), feedback_text(work).encode())
    write_whole(os.path.join(folder, "grades.csv"), table.to_bytes())
    write_whole(os.path.join(folder, "report.html"), page.to_html().encode())


def _file_names(people: Sequence[Handin]) -> list[str]:
    """Safe on every system, and distinct even where letter case is ignored."""
    stems = []
    for person in people:
        stem = re.sub(r"[^\w.@-]+", "_", "_".join(dict.fromkeys((person.student, person.id))))
        stems.append(stem.encode()[:_MAX_NAME_BYTES].decode(errors="ignore").strip("._-"))
    uses = Counter(stem.casefold() for stem in stems)
    return [
        f"{stem}.txt"
        if stem and uses[stem.casefold()] == 1
        else f"{stem}_{cache.digest(person.person)[:8]}.txt"
        for stem, person in zip(stems, people)
    ]
