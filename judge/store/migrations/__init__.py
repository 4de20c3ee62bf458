"""Brings a database up to date. The file N.sql turns format N - 1 into format N."""

import sqlite3
import zlib
from contextlib import suppress
from importlib import resources

from judge.values.codec import decode, encode

FORMAT = 4
APPLICATION = 0x4A444745  # "JDGE"
# The order in which formats 1 and 2 stored the fields of a result's records.
_OLD_ROWS = {
    "cases": ("name", "group", "visible", "verdict", "time_ms", "reason"),
    "groups": ("name", "verdict", "score", "max_score", "cases"),
    "traceback": ("place", "function", "text", "column"),
}
_OLD_EXAMPLE = ("function", "args", "expected", "got", "returned", "raises", "sizes", "one_of_many")


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """In one commit, so a migration that is cut short leaves the earlier format whole."""
    connection.create_function("with_named_fields", 1, _with_named_fields)
    with connection:
        connection.execute("BEGIN IMMEDIATE")  # Before the format is read: others may be here too.
        for number in range(format_of(connection) + 1, FORMAT + 1):
            steps = resources.files(__name__).joinpath(f"{number}.sql").read_text("utf-8")
            marks = f"PRAGMA application_id = {APPLICATION}", f"PRAGMA user_version = {number}"
            for statement in (*steps.split(";\n"), *marks):
                connection.execute(statement)


def _with_named_fields(stored: bytes) -> bytes:
    """A damaged result stays as it is, and is reported when it is read."""
    with suppress(zlib.error, ValueError, LookupError, TypeError, AttributeError):
        fields = decode(zlib.decompress(stored))
        for key, names in _OLD_ROWS.items():
            fields[key] = dict(zip(names, map(list, zip(*fields[key]))))
        example = fields["counterexample"]
        fields["counterexample"] = example and dict(zip(_OLD_EXAMPLE, example))
        has_raised = fields["verdict"] == "RE"
        fields["exception"] = fields["reason"].partition(":")[0] if has_raised else ""
        return zlib.compress(encode(fields), 1)
    return stored
