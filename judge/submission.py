"""A student's code, as it is handed to the judge."""

import os
from typing import NamedTuple

from judge.files import read_start
from judge.source import MAX_SOURCE_BYTES, source_text


class Submission(NamedTuple):
    filename: str
    source: str
    unusable: str = ""  # Why it cannot be run at all.
    path: str = ""


def read_submission(path: str) -> Submission:
    filename = os.path.basename(path)
    data = read_start(path, MAX_SOURCE_BYTES + 1)
    try:
        return Submission(filename, source_text(data), path=path)
    except ValueError as error:
        # The names that show through are enough to tell which problem it answers.
        legible = data.replace(b"\0", b"").decode("ascii", "ignore")
        return Submission(filename, legible, f"{filename}: {error}.", path)
