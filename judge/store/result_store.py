"""Reads and writes people, attempts and results. Each change is one commit."""

import json
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from judge.base import cache
from judge.base.files import legible
from judge.model import (
    Attempt,
    FullAttempt,
    Person,
    Result,
    Standing,
    StudentWork,
    Submission,
    Verdict,
    judge_failure,
)
from judge.store.connection import DamagedError, may_pass
from judge.store.packing import PackedResult, unpack_result
from judge.suite.suite import Suite, secret_seed
from judge.values.codec import encode

_WITH_RESULT = "LEFT JOIN results USING (submission, suite)"
_WITH_CODE = "JOIN submissions ON hash = submission"
_SAVE_PERSON = "INSERT INTO people VALUES (?, ?, ?) ON CONFLICT (key) DO UPDATE SET name = ?2"
_SAVE_ATTEMPT = (
    "INSERT INTO attempts (person, problem, origin, received, late, file, remarks, needs_check, "
    "submission, position, first_seen) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) "
    "ON CONFLICT (person, problem, position) WHERE origin = 'download' "
    "DO UPDATE SET received = ?4, late = ?5, file = ?6, remarks = ?7, needs_check = ?8, "
    "first_seen = coalesce(CASE WHEN submission = ?9 AND late = ?5 THEN first_seen END, ?11), "
    "submission = CASE WHEN suite IS NULL THEN ?9 ELSE submission END"
)
_ATTEMPT_COLUMNS = (
    "student, student_id, problem, late, file, remarks, needs_check, origin, received, id, suite, "
    "coalesce(verdict, CASE WHEN failure NOT NULL THEN 'JE' END), score, reported_score, "
    "submission, first_seen, position"
)


class NewAttempt(NamedTuple):
    """An attempt to be stored with its code, and with its result for `attempt.suite`."""

    attempt: Attempt
    submission: Submission
    result: PackedResult | None  # None for one that is already stored.


class ResultStore:
    """A results database. Threads may share it."""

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
        kept = [int(row[0]) for row in self.rows("SELECT value FROM settings WHERE name = 'seed'")]
        seed = next(iter(kept), secret_seed()) if chosen is None else chosen
        if kept != [seed]:
            with self.transaction() as database:
                database.execute("INSERT OR REPLACE INTO settings VALUES ('seed', ?)", (str(seed),))
        return seed

    def mark_late_after(self, deadline: float, problems: Iterable[str]) -> None:
        """Also work that is already in. What was late stays late."""
        query = "UPDATE attempts SET late = 1 WHERE received > ? AND problem = ? AND origin = 'web'"
        with self.transaction() as database:
            database.executemany(query, [(deadline, problem) for problem in problems])

    def people(self) -> list[Person]:
        return [Person(*row) for row in self.rows("SELECT name, student_id FROM people")]

    def save_people(self, people: Iterable[Person]) -> None:
        with self.transaction() as database:
            database.executemany(_SAVE_PERSON, [(one.key, one.name, one.id) for one in people])

    def add_suite(self, suite: Suite) -> None:
        if not self.rows("SELECT 1 FROM suites WHERE id = ?", suite.id):
            problem, cases = (
                suite.problem,
                zlib.compress(encode([case._asdict() for case in suite.cases]), 1),
            )
            with self.transaction() as database:
                row = (suite.id, problem.name, problem.digest, str(suite.seed), cases)
                database.execute("INSERT INTO suites VALUES (?, ?, ?, ?, ?)", row)

    def has_result(self, submission: Submission, suite: str) -> bool:
        query = "SELECT 1 FROM results WHERE submission = ? AND suite = ?"
        return bool(self.rows(query, _submission_row(submission)[0], suite))

    def save(self, attempts: Sequence[NewAttempt]) -> None:
        with self.transaction() as database:
            for attempt, submission, result in attempts:
                number, digest = _insert(database, attempt, submission)
                _settle(database, number, digest, attempt.suite, result)

    def save_unjudged(self, attempt: Attempt, submission: Submission) -> int:
        """Gives the attempt's number."""
        with self.transaction() as database:
            return _insert(database, attempt, submission)[0]

    def save_result(self, number: int, suite: str, result: PackedResult) -> None:
        with self.transaction() as database:
            ((digest,),) = self.rows("SELECT submission FROM attempts WHERE id = ?", number)
            _settle(database, number, digest, suite, result)

    def mark_reported(self, attempts: Sequence[Attempt]) -> None:
        with self.transaction() as database:
            scores = [(attempt.score, attempt.number) for attempt in attempts]
            database.executemany("UPDATE attempts SET reported_score = ? WHERE id = ?", scores)

    def downloaded_pairs(self) -> set[tuple[str, str]]:
        """Each person's key, with each problem for which a download held work of theirs."""
        return set(self.rows("SELECT person, problem FROM attempts WHERE origin = 'download'"))

    def downloads(self, person: str) -> list[Attempt]:
        """Oldest first."""
        return self._attempts("origin = 'download' AND person = ?", person)

    def people_with_several_downloads(self) -> set[str]:
        return {key for (key,) in self.rows("SELECT person FROM attempts WHERE position > 0")}

    def drop_downloads(self, counts: Iterable[tuple[str, str, int]]) -> None:
        """For each person and problem, keeps as many attempts as the new download has."""
        condition = "origin = 'download' AND person = ? AND problem = ? AND position >= ?"
        with self.transaction() as database:
            database.executemany(f"DELETE FROM attempts WHERE {condition}", counts)

    def history(self, person: str | None = None) -> list[Attempt]:
        """What came through the web, oldest first."""
        if person is None:
            return self._attempts("origin = 'web'")
        return self._attempts("origin = 'web' AND person = ?", person)

    def attempt(self, number: int) -> Attempt | None:
        return next(iter(self._attempts("id = ?", number)), None)

    def submission(self, number: int) -> Submission:
        query = f"SELECT submissions.* FROM attempts {_WITH_CODE} WHERE id = ?"
        return _submission_from(*(self.rows(query, number) or [()])[0])

    def work_of(self, standing: Standing) -> StudentWork:
        judged = (
            one.attempt if isinstance(one.state, Verdict) else None for one in standing.grades
        )
        return StudentWork(standing, tuple(one and self.in_full(one) for one in judged))

    def in_full(self, attempt: Attempt) -> FullAttempt:
        """If its code or its explanation is damaged, it still has its verdict and score."""
        try:
            return self._in_full(attempt)
        except (sqlite3.DatabaseError, zlib.error, ValueError, LookupError, TypeError) as error:
            if may_pass(error):
                raise
        self.found_damage, verdict = True, attempt.verdict or Verdict.JE
        result = Result(attempt.problem, attempt.file, verdict, attempt.score, None, (), 0)
        full = FullAttempt(attempt, Submission("", ""), result)
        return full.without_details("Its record in the database is damaged.")

    def _in_full(self, attempt: Attempt) -> FullAttempt:
        tables = f"attempts {_WITH_RESULT} {_WITH_CODE}"
        query = f"SELECT result, failure, submissions.* FROM {tables} WHERE id = ?"
        ((data, failure, *code),) = self.rows(query, attempt.number)
        submission = _submission_from(*code)
        if data is None:
            result = judge_failure(attempt.problem, attempt.file, failure or "Not judged yet.")
            return FullAttempt(attempt, submission, result)
        if failure:
            remark = "The judge failed on its last try, so this is an earlier result."
            attempt = attempt.to_check(remark)
        return FullAttempt(attempt, submission, unpack_result(data))

    def _attempts(self, condition: str, *values: object) -> list[Attempt]:
        tables = f"entries {_WITH_RESULT}"
        query = f"SELECT {_ATTEMPT_COLUMNS} FROM {tables} WHERE {condition} ORDER BY -position, id"
        try:
            return list(map(_attempt_from, self.rows(query, *values)))
        except (ValueError, TypeError):
            raise DamagedError from None


def _attempt_from(row: Sequence[Any]) -> Attempt:
    name, identity, problem, late, file, remarks, needs_check, origin, *rest = row
    received, number, suite, verdict, *stored = rest
    how = bool(late), file, tuple(json.loads(remarks)), bool(needs_check), origin == "web", received
    judged: list[Any] = [number, suite, verdict and Verdict(verdict), *stored]
    return Attempt(Person(name, identity), problem, *how, *judged)


def _submission_from(*row: Any) -> Submission:
    if not row or row[0] != cache.digest(*map(str, row[1:])):
        raise DamagedError
    _, filename, source, text = row
    details = json.loads(text)
    modules, cells = (tuple(map(tuple, details[key])) for key in ("modules", "cells"))
    return Submission(filename, source, details["unusable"], "", modules, cells)


def _submission_row(submission: Submission) -> tuple[str, ...]:
    details = {key: getattr(submission, key) for key in ("unusable", "modules", "cells")}
    columns = submission.filename, submission.source, json.dumps(details)
    return cache.digest(*columns), *columns


def _insert(
    database: sqlite3.Connection, attempt: Attempt, submission: Submission
) -> tuple[int, str]:
    """Gives the attempt's number and the submission's digest."""
    person, code = attempt.person, _submission_row(submission)
    database.execute(_SAVE_PERSON, (person.key, person.name, person.id))
    database.execute("INSERT OR IGNORE INTO submissions VALUES (?, ?, ?, ?)", code)
    when = "web" if attempt.from_web else "download", attempt.received, attempt.late
    how = attempt.file, json.dumps(attempt.remarks), attempt.needs_check
    seen = attempt.position, attempt.received if attempt.from_web else time.time()
    row = person.key, attempt.problem, *when, *how, code[0], *seen
    return database.execute(f"{_SAVE_ATTEMPT} RETURNING id", row).fetchall()[0][0], code[0]


def _settle(
    database: sqlite3.Connection,
    number: int,
    digest: str,
    suite: str | None,
    result: PackedResult | None,
) -> None:
    if result and result.score is None:  # The attempt keeps whatever result it had.
        reason = legible(result.reason)
        database.execute("UPDATE attempts SET failure = ? WHERE id = ?", (reason, number))
        return
    if result:
        row = (digest, suite, result.verdict, result.score, result.data)
        database.execute("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?)", row)
    query = "UPDATE attempts SET submission = ?, suite = ?, failure = NULL WHERE id = ?"
    database.execute(query, (digest, suite, number))
