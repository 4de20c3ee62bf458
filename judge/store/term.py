"""Keeps a term's assignments, its adjustments, and what the last reports covered."""

import json
import time
from collections.abc import Sequence
from typing import NamedTuple

from judge.base.files import legible
from judge.model import Adjustment, Assignment, Change, Person, SimilarPair
from judge.store.result_store import ResultStore


class LastReport(NamedTuple):
    """What `judge grade` last reported on, so that an adjustment can write it again."""

    assignment: Assignment
    people: list[Person]
    suites: list[str]
    notices: list[str]
    pairs: list[SimilarPair]


class TermStore:
    """The part of a results database that staff decide."""

    def __init__(self, store: ResultStore) -> None:
        self._store = store

    def assignments(self) -> dict[str, Assignment]:
        rows = self._store.rows("SELECT name, rules FROM assignments ORDER BY rowid")
        return {name: Assignment(**json.loads(rules)) for name, rules in rows}

    def keep_assignment(self, assignment: Assignment) -> None:
        query = "INSERT INTO assignments VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET rules = ?2"
        with self._store.transaction() as database:
            database.execute(query, (assignment.name, json.dumps(assignment._asdict())))

    def adjustments(self, person: str | None = None) -> list[Adjustment]:
        """Oldest first, with those that were undone."""
        query = "SELECT * FROM adjustments WHERE ?1 IS NULL OR person = ?1 ORDER BY id"
        return [
            Adjustment(Change(change), *rest) for change, *rest in self._store.rows(query, person)
        ]

    def add(self, adjustment: Adjustment) -> None:
        fields = (legible(one) if isinstance(one, str) else one for one in adjustment[:-1])
        with self._store.transaction() as database:
            database.execute(f"INSERT INTO adjustments VALUES ({'?, ' * 11}NULL)", tuple(fields))

    def undo(self, number: int, by: str) -> None:
        query = "UPDATE adjustments SET undone_by = ?, undone = ? WHERE id = ? AND undone IS NULL"
        with self._store.transaction() as database:
            database.execute(query, (legible(by), time.time(), number))

    def keep_report(
        self,
        assignment: Assignment,
        people: Sequence[Person],
        suites: Sequence[str],
        notices: list[str],
        pairs: list[SimilarPair],
    ) -> None:
        text = json.dumps([assignment._asdict(), people, suites, notices, pairs])
        with self._store.transaction() as database:
            database.execute("INSERT OR REPLACE INTO settings VALUES ('report', ?)", (text,))

    def last_report(self) -> LastReport | None:
        for (text,) in self._store.rows("SELECT value FROM settings WHERE name = 'report'"):
            rules, people, suites, notices, pairs = json.loads(text)
            pairs = [
                SimilarPair(name, Person(*a), Person(*b), *rest) for name, a, b, *rest in pairs
            ]
            return LastReport(
                Assignment(**rules), [Person(*one) for one in people], suites, notices, pairs
            )
        return None
