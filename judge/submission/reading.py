"""From a file's bytes to a Submission."""

import os
import re
from collections.abc import Callable

from judge.base.files import BOM, read_start
from judge.base.source import MAX_SOURCE_BYTES, source_text
from judge.model import Submission

MAX_NOTEBOOK_BYTES = 50 << 20  # Its plots are stored in it.
START_BYTES = 4096  # Enough to tell a notebook.
_JSON_OBJECT = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"')
_NOTEBOOK_KEY = re.compile(
    rb'"(?:cell_type|nbformat\w*|kernelspec|colab)"\s*:|"cells"\s*:\s*\[\s*\]'
)


def is_notebook(filename: str, data: bytes) -> bool:
    """By its content, since browsers rename notebooks. The name decides only for a damaged one."""
    start = data[:START_BYTES]
    if _JSON_OBJECT.match(start) and _NOTEBOOK_KEY.search(start):
        return True
    return ".ipynb" in filename.lower() and start.lstrip(BOM.encode() + b" \r\n")[:1] in b"{["


def read_submission(path: str) -> Submission:
    data = read_start(path, MAX_NOTEBOOK_BYTES + 1)  # In one read, since it may be a pipe.
    return submission_from(os.path.basename(path), data)._replace(path=path)


def read_code(filename: str, read: Callable[[int], bytes]) -> Submission:
    """`read` gives up to so many bytes from the file's start. Only a notebook may be long."""
    data = read(MAX_SOURCE_BYTES + 1)
    is_long = len(data) > MAX_SOURCE_BYTES and is_notebook(filename, data)
    return submission_from(filename, read(MAX_NOTEBOOK_BYTES + 1) if is_long else data)


def submission_from(filename: str, data: bytes) -> Submission:
    try:
        if not is_notebook(filename, data):
            return submission_of_text(filename, source_text(data))
        if len(data) > MAX_NOTEBOOK_BYTES:
            raise ValueError(f"the file is over the limit of {MAX_NOTEBOOK_BYTES >> 20} MB")
        from judge.submission.notebook import read_notebook

        return read_notebook(filename, data)
    except ValueError as error:
        # The names that show through are enough to tell which problem it answers.
        remains = data[: 1 << 16].replace(b"\0", b"").decode("ascii", "ignore")
        return Submission(filename, remains, f"{filename}: {error}.")


def submission_of_text(filename: str, text: str) -> Submission:
    """A script. If it was exported from a notebook, any code that the export hid is put back."""
    text = text.removeprefix(BOM)
    if "\r" in text:
        text = re.sub(r"\r\n?", "\n", text)
    if "get_ipython" not in text and "IPython magic" not in text:
        return Submission(filename, text)
    from judge.submission.notebook import read_export

    return read_export(filename, text)
