"""Writes a class's reports from the database, reading one student's results at a time."""

import os
import re
import sys
from collections import Counter
from collections.abc import Container, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Self

from judge.base import cache
from judge.base.errors import InputError
from judge.base.files import make_folder, read_start, write_whole
from judge.course.grades import standing_of
from judge.model import Assignment, Person, SimilarPair, Standing, StudentWork
from judge.report.feedback import OPENING, feedback_text
from judge.report.grades import GradesTable, similar_table
from judge.store.result_store import ResultStore
from judge.store.term import TermStore

if TYPE_CHECKING:
    from judge.report.class_page import ClassPage

_MAX_NAME_BYTES = 120


class Reports:
    """A class's feedback files, grades.csv, similar.csv and report.html."""

    def __init__(
        self, folder: str, store: ResultStore, assignment: Assignment, people: Sequence[Person]
    ) -> None:
        self.standings: list[Standing] = []
        self._folder, self._store, self._assignment = folder, store, assignment
        self._people, self._names, self._table = people, _file_names(people), GradesTable()
        self._adjustments = TermStore(store).adjustments()
        make_folder(os.path.join(folder, "feedback"), private=True)

    @classmethod
    def renewed(cls, folder: str, store: ResultStore) -> Self | None:
        """Writes the last run's reports again, if there was one. Nothing is judged."""
        if not (last := TermStore(store).last_report()):
            return None
        assignment, people, suites, notices, pairs = last
        reports = cls(folder, store, assignment, people)
        for person in people:
            reports.add(person, suites)
        reports.finish(suites, notices, pairs)
        return reports

    @cached_property
    def _page(self) -> "ClassPage":
        from judge.report.class_page import ClassPage  # Once the workers are busy: it is slow.

        return ClassPage(self._assignment, self._people)

    def add(self, person: Person, suites: Container[str]) -> StudentWork:
        """A result for any other suite than these is from before a change to its problem."""
        attempts = self._store.downloads(person.key)
        outdated = {one.number for one in attempts if one.suite and one.suite not in suites}
        standing = standing_of(person, self._assignment, attempts, self._adjustments, outdated)
        work = self._store.work_of(standing)
        path = os.path.join(self._folder, "feedback", self._names[person.key])
        try:
            write_whole(path, feedback_text(work).encode())
        except InputError as error:
            doubted = (one._replace(doubts=(*one.doubts, f"{error}.")) for one in standing.grades)
            work = work._replace(standing=standing._replace(grades=tuple(doubted)))
        except Exception as error:  # One student's odd result must not cost the others theirs.
            why = f"Its details cannot be shown ({type(error).__name__})."
            bare = (one and one.without_details(why) for one in work.attempts)
            work = work._replace(attempts=tuple(bare))
            write_whole(path, feedback_text(work).encode())
        self.standings.append(standing)
        self._table.add(self._page.add(work))
        return work

    @property
    def to_check(self) -> list[tuple[Person, str]]:
        return [(person, why) for _, person, why in self._page.to_check]

    def finish(self, suites: Sequence[str], notices: list[str], pairs: list[SimilarPair]) -> None:
        TermStore(self._store).keep_report(self._assignment, self._people, suites, notices, pairs)
        files = {
            "grades.csv": self._table.to_bytes(),
            "similar.csv": similar_table(pairs),
            "report.html": self._page.to_html(notices, pairs).encode(errors="backslashreplace"),
        }
        for name, data in files.items():
            write_whole(os.path.join(self._folder, name), data, private=True)
        current = set(self._names.values())
        for item in list(os.scandir(os.path.join(self._folder, "feedback"))):
            # An earlier run's file would be handed out with the rest. The database can remake it.
            stale = item.name not in current and item.is_file()
            if stale and read_start(item.path, len(OPENING)) == OPENING.encode():
                os.unlink(item.path)


def _file_names(people: Sequence[Person]) -> dict[str, str]:
    """Safe on every system, and distinct even where letter case is ignored."""
    stems, encoding = {}, sys.getfilesystemencoding()
    for person in people:
        stem = re.sub(r"[^\w.@-]+", "_", "_".join(dict.fromkeys((person.name, person.id))))
        stems[person.key] = (
            stem.encode(encoding, "ignore")[:_MAX_NAME_BYTES]
            .decode(encoding, "ignore")
            .strip("._-")
        )
    uses = Counter(stem.casefold() for stem in ("", "aux", "con", "nul", "prn", *stems.values()))
    return {
        key: f"{stem}_{cache.digest(key)[:8]}.txt" if uses[stem.casefold()] > 1 else f"{stem}.txt"
        for key, stem in stems.items()
    }
