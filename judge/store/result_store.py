"""Reads and writes entries. Each change is one commit."""

import json
import sqlite3
import threading
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from judge.base import cache
from judge.model.attempt import Graded, Handin
from judge.model.result import Result, Verdict, judge_failure
from judge.model.submission import Submission
from judge.store.connection import DamagedError, may_pass
from judge.store.packing import PackedResult, unpack_result
from judge.suite.suite import Suite, secret_seed
from judge.values.codec import encode

_HANDIN = "person, student, student_id, problem, late, file, remarks, ambiguous"
_JOINED = "entries LEFT JOIN results USING (submission, suite)"
_UPSERT_DOWNLOAD = (
    f"INSERT INTO entries ({_HANDIN}, submission) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) "
    "ON CONFLICT (person, problem) WHERE received IS NULL DO UPDATE SET "
    "student = ?2, late = ?5, file = ?6, remarks = ?7, ambiguous = ?8, "
    "submission = CASE WHEN suite IS NULL THEN ?9 ELSE submission END RETURNING id"
)


class Download(NamedTuple):
    handin: Handin
    submission: Submission
    suite: str
    packed: PackedResult | None  # None for a result that is already stored.


class Entry(NamedTuple):
    id: int
    handin: Handin
    received: float | None
    verdict: Verdict | None  # None while it waits.
    score: float | None
    reported_score: float | None
    suite: str | None


class ResultStore:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._lock = threading.RLock()
        self.found_damage = False

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._connection:
            yield self._connection

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(query, values).fetchall()

    def keep_seed(self, chosen: int | None) -> int:
        """The chosen seed, or else the one that was kept, or else a new one. It is kept."""
        kept = [
            int(seed) for (seed,) in self.rows("SELECT value FROM settings WHERE name = 'seed'")
        ]
        seed = next(iter(kept), secret_seed()) if chosen is None else chosen
        if kept != [seed]:
            with self.transaction() as database:
                database.execute("INSERT OR REPLACE INTO settings VALUES ('seed', ?)", (str(seed),))
        return seed

    def mark_late_after(self, deadline: float, problems: Iterable[str]) -> None:
        """Also for work that is already in, so that an extension covers it from now on."""
        query = "UPDATE entries SET late = received > ? WHERE problem = ? AND received NOT NULL"
        with self.transaction() as database:
            database.executemany(query, [(deadline, problem) for problem in problems])

    def add_suite(self, suite: Suite) -> None:
        if not self.rows("SELECT 1 FROM suites WHERE id = ?", suite.id):
            problem, cases = suite.problem, zlib.compress(encode(suite.cases), 1)
            with self.transaction() as database:
                row = (suite.id, problem.name, problem.digest, str(suite.seed), cases)
                database.execute("INSERT INTO suites VALUES (?, ?, ?, ?, ?)", row)

    def has_result(self, submission: Submission, suite: str) -> bool:
        query = "SELECT 1 FROM results WHERE submission = ? AND suite = ?"
        return bool(self.rows(query, _submission_row(submission)[0], suite))

    def record_downloads(self, downloads: Sequence[Download]) -> None:
        with self.transaction() as database:
            for handin, submission, suite, packed in downloads:
                digest = _add_submission(database, submission)
                ((entry,),) = self.rows(_UPSERT_DOWNLOAD, *_handin_row(handin), digest)
                _settle(database, entry, digest, suite, packed)

    def receive(self, handin: Handin, submission: Submission, received: float) -> int:
        with self.transaction() as database:
            row = (*_handin_row(handin), _add_submission(database, submission), received)
            marks = ", ".join("?" * len(row))
            query = f"INSERT INTO entries ({_HANDIN}, submission, received) VALUES ({marks})"
            return database.execute(query, row).lastrowid or 0

    def settle(self, entry: int, suite: str, packed: PackedResult) -> None:
        with self.transaction() as database:
            ((digest,),) = self.rows("SELECT submission FROM entries WHERE id = ?", entry)
            _settle(database, entry, digest, suite, packed)

    def mark_reported(self, entries: Sequence[Entry]) -> None:
        with self.transaction() as database:
            scores = [(entry.score, entry.id) for entry in entries]
            database.executemany("UPDATE entries SET reported_score = ? WHERE id = ?", scores)

    def count_downloads(self) -> int:
        return int(self.rows("SELECT count(*) FROM entries WHERE received IS NULL")[0][0])

    def history(self, person: str | None = None) -> list[Entry]:
        """What came through the web, oldest first."""
        if person is None:
            return self._entries("received IS NOT NULL")
        return self._entries("received IS NOT NULL AND person = ?", person)

    def download(self, person: str, problem: str) -> Entry:
        return self._entries("received IS NULL AND person = ? AND problem = ?", person, problem)[0]

    def entry(self, number: int) -> Entry | None:
        return next(iter(self._entries("id = ?", number)), None)

    def submission(self, entry: int) -> Submission:
        tables = "entries JOIN submissions ON hash = submission"
        rows = self.rows(
            f"SELECT hash, filename, source, details FROM {tables} WHERE id = ?", entry
        )
        if not rows or rows[0][0] != cache.digest(*map(str, rows[0][1:])):
            raise DamagedError
        ((_, filename, source, text),) = rows
        details = json.loads(text)
        modules, cells = (tuple(map(tuple, details[key])) for key in ("modules", "cells"))
        return Submission(filename, source, details["unusable"], "", modules, cells)

    def graded(self, entry: Entry) -> Graded:
        """If its code or its explanation is damaged, it still has its verdict and score."""
        try:
            return self._graded(entry)
        except (sqlite3.DatabaseError, zlib.error, ValueError, LookupError, TypeError) as error:
            if may_pass(error):
                raise
        self.found_damage, handin = True, entry.handin
        result = Result(
            handin.problem, handin.file, entry.verdict or Verdict.JE, entry.score, None, (), 0
        )
        graded = Graded(handin, Submission("", ""), result)
        return graded.without_details("Its record in the database is damaged.")

    def _graded(self, entry: Entry) -> Graded:
        handin, submission = entry.handin, self.submission(entry.id)
        ((data, failure),) = self.rows(
            f"SELECT result, failure FROM {_JOINED} WHERE id = ?", entry.id
        )
        if data is None:
            reason = failure or "Not judged yet."
            return Graded(handin, submission, judge_failure(handin.problem, handin.file, reason))
        if failure:
            remark = "The judge failed on its last try, so this is an earlier result."
            handin = handin.to_check(remark)
        return Graded(handin, submission, unpack_result(data))

    def _entries(self, condition: str, *values: object) -> list[Entry]:
        verdict = "coalesce(verdict, CASE WHEN failure NOT NULL THEN 'JE' END)"
        columns = f"{_HANDIN}, id, received, {verdict}, score, reported_score, suite"
        rows = self.rows(f"SELECT {columns} FROM {_JOINED} WHERE {condition} ORDER BY id", *values)
        try:
            return [
                Entry(
                    row[8], _handin_from(*row[:8]), row[9], row[10] and Verdict(row[10]), *row[11:]
                )
                for row in rows
            ]
        except (ValueError, TypeError):
            raise DamagedError from None


def _handin_from(*row: Any) -> Handin:
    handin = Handin(*row)
    return handin._replace(
        late=bool(row[4]), remarks=tuple(json.loads(row[6])), ambiguous=bool(row[7])
    )


def _submission_row(submission: Submission) -> tuple[str, ...]:
    details = {key: getattr(submission, key) for key in ("unusable", "modules", "cells")}
    columns = submission.filename, submission.source, json.dumps(details)
    return cache.digest(*columns), *columns


def _handin_row(handin: Handin) -> tuple[object, ...]:
    return *handin[:6], json.dumps(handin.remarks), handin.ambiguous


def _add_submission(database: sqlite3.Connection, submission: Submission) -> str:
    row = _submission_row(submission)
    database.execute("INSERT OR IGNORE INTO submissions VALUES (?, ?, ?, ?)", row)
    return row[0]


def _settle(
    database: sqlite3.Connection, entry: int, digest: str, suite: str, packed: PackedResult | None
) -> None:
    if packed and packed.score is None:  # The entry keeps whatever result it had.
        reason = packed.reason.encode(errors="backslashreplace").decode()
        database.execute("UPDATE entries SET failure = ? WHERE id = ?", (reason, entry))
        return
    if packed:
        row = (digest, suite, packed.verdict, packed.score, packed.data)
        database.execute("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?)", row)
    query = "UPDATE entries SET submission = ?, suite = ?, failure = NULL WHERE id = ?"
    database.execute(query, (digest, suite, entry))
