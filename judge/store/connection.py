"""Opens a results database, making it if it is new and migrating it if it is old."""

import os
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from judge.base.errors import InputError, JudgeError
from judge.base.files import make_folder
from judge.store.migrations import APPLICATION, FORMAT, format_of, migrate

FILENAME = "results.sqlite"
_PASSING_TROUBLES = tuple(
    f"SQLITE_{name}"
    for name in ("FULL", "IOERR", "BUSY", "LOCKED", "READONLY", "CANTOPEN", "NOMEM")
)


class DamagedError(sqlite3.DatabaseError):
    """The database holds something that the judge did not write."""


@contextmanager
def connect(folder: str, *, durable: bool = False) -> Iterator[sqlite3.Connection]:
    """Any commit survives a killed process. A `durable` one also survives a power cut."""
    path = os.path.join(folder, FILENAME)
    try:
        # Private, because it holds hidden cases and everyone's work.
        if not os.path.exists(path):
            os.close(os.open(path, os.O_CREAT, 0o600))
        with closing(sqlite3.connect(path, timeout=30, check_same_thread=False)) as connection:
            _prepare(connection, path)
            connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            yield connection
    except sqlite3.DatabaseError as error:
        if may_pass(error):
            advice = "What was judged is kept: put that right, and run the same command again"
            raise JudgeError(f"{path}: {error}. {advice}") from None
        # Not the error's own text, which can quote a student's code.
        advice = "Put back a backup, or move it away to start afresh"
        raise InputError(f"{path}: the database is damaged. {advice}") from None


def may_pass(error: BaseException) -> bool:
    """Whether it is the machine's trouble, such as a full disk, and not damage to the file."""
    return getattr(error, "sqlite_errorname", "").startswith(_PASSING_TROUBLES)


def _prepare(connection: sqlite3.Connection, path: str) -> None:
    def ask(query: str) -> Any:
        return connection.execute(query).fetchone()[0]

    if not ask("SELECT count(*) FROM sqlite_master"):
        connection.execute("PRAGMA journal_mode = WAL")
    elif ask("PRAGMA application_id") != APPLICATION:
        raise InputError(f"{path}: this is another program's database: choose another folder")
    if (found := format_of(connection)) > FORMAT:
        raise InputError(f"{path}: format {found} needs a newer judge than this one")
    if ask("PRAGMA quick_check(1)") != "ok":
        raise DamagedError
    if found < FORMAT:
        migrate(connection)


@contextmanager
def sole_use(folder: str, when_taken: Callable[[], None]) -> Iterator[None]:
    """Makes the folder, and waits until no other judge is writing to it."""
    make_folder(folder)
    try:
        lock = os.open(os.path.join(folder, ".lock"), os.O_CREAT | os.O_RDWR, 0o600)
    except OSError as error:
        raise InputError(f"{folder}: cannot write to this folder: {error.strerror}") from None
    try:
        if not _try_to_lock(lock):
            when_taken()
            while not _try_to_lock(lock):
                time.sleep(0.1)
        yield
    finally:
        os.close(lock)


def _try_to_lock(descriptor: int) -> bool:
    """The lock lasts until the file is closed, or its process ends."""
    with suppress(BlockingIOError, PermissionError):
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False
