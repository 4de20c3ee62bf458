"""From a file's bytes to a Submission."""

import os

from judge.files import read_start
from judge.source import MAX_SOURCE_BYTES, source_text
from judge.submission.model import Submission

MAX_NOTEBOOK_BYTES = 50 << 20  # Its plots are stored in it.


def is_notebook(filename: str) -> bool:
    return filename.lower().endswith(".ipynb")


def size_limit(filename: str) -> int:
    return MAX_NOTEBOOK_BYTES if is_notebook(filename) else MAX_SOURCE_BYTES


def read_submission(path: str) -> Submission:
    data = read_start(path, size_limit(path) + 1)
    return submission_from(os.path.basename(path), data)._replace(path=path)


def submission_from(filename: str, data: bytes) -> Submission:
    try:
        if not is_notebook(filename):
            return Submission(filename, source_text(data))
        if len(data) > MAX_NOTEBOOK_BYTES:
            raise ValueError(f"the file is over the limit of {MAX_NOTEBOOK_BYTES >> 20} MB")
        from judge.submission.notebook import read_notebook

        return read_notebook(filename, data)
    except ValueError as error:
        # The names that show through are enough to tell which problem it answers.
        legible = data[: 1 << 16].replace(b"\0", b"").decode("ascii", "ignore")
        return Submission(filename, legible, f"{filename}: {error}.")
