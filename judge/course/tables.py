"""CSV files as spreadsheets save them: with any usual separator, and perhaps a title."""

import csv
import io
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from judge.base.errors import InputError
from judge.base.files import BOM, read_text

_MAX_MEGABYTES = 50
_HEADER_WITHIN = 10  # Rows.


class Table(NamedTuple):
    """One reading of a CSV file."""

    rows: list[list[str]]
    top: int  # The header's row.
    delimiter: str
    text: str

    @property
    def names(self) -> list[str]:
        return [" ".join(name.replace("_", " ").split()).lower() for name in self.rows[self.top]]

    def body(self) -> list[tuple[int, list[str]]]:
        """Each row that holds anything, with its number."""
        numbered = enumerate(self.rows[self.top + 1 :], self.top + 2)
        return [(number, row) for number, row in numbered if any(map(str.strip, row))]

    def to_bytes(self) -> bytes:
        """In the form in which it was read."""
        text, newline = io.StringIO(), "\r\n" if "\r\n" in self.text else "\n"
        text.write(BOM * self.text.startswith(BOM))
        csv.writer(text, delimiter=self.delimiter, lineterminator=newline).writerows(self.rows)
        return text.getvalue().encode(errors="surrogateescape")


def readings_of(path: str, *, any_encoding: bool = False) -> Iterator[Table]:
    """Each way to read the file, for the caller to pick the one with the header that it knows.

    With `any_encoding`, bytes that are not UTF-8 are kept, so that they can be written back.
    """
    decode = partial(bytes.decode, errors="surrogateescape" if any_encoding else "strict")
    text = read_text(path, max_megabytes=_MAX_MEGABYTES, decode=decode)
    csv.field_size_limit(_MAX_MEGABYTES << 20)  # Moodle puts a student's whole text in one cell.
    try:
        splits = {
            sign: list(csv.reader(io.StringIO(text.removeprefix(BOM), newline=""), delimiter=sign))
            for sign in ",;\t|"
        }
    except csv.Error as error:
        raise InputError(f"{path}: this is not a CSV file: {error}") from None
    for top in range(_HEADER_WITHIN):
        yield from (
            Table(rows, top, sign, text) for sign, rows in splits.items() if top < len(rows)
        )


def cell(row: list[str], column: int) -> str:
    return row[column].strip() if column < len(row) else ""
