"""A roster that is read again when its file changes, so that a student can join during term."""

import logging
import os
from contextlib import suppress

from judge.base.errors import InputError
from judge.course.roster import Roster, read_roster
from judge.model import Person
from judge.report.style import harmless
from judge.store.result_store import ResultStore


class LiveRoster:
    """If the file is missing or broken for a while, the last good one holds."""

    def __init__(self, path: str, first: Roster, store: ResultStore) -> None:
        self._path, self._store, self._stamp = path, store, _stamp_of(path)
        self._take(first)

    def people(self) -> dict[str, Person]:
        if (stamp := _stamp_of(self._path)) != self._stamp:
            try:
                self._take(read_roster(self._path))
            except InputError as error:
                logging.getLogger("judge").error(
                    "The earlier roster holds. %s", harmless(str(error))
                )
            self._stamp = stamp
        return self._people

    def _take(self, roster: Roster) -> None:
        self._store.save_people(roster.students)
        self._people = {person.key: person for person in roster.people}


def _stamp_of(path: str) -> tuple[int, int] | None:
    with suppress(OSError):
        if os.path.isfile(path):  # A pipe can be read only once.
            return os.stat(path).st_mtime_ns, os.stat(path).st_size
    return None
