"""Reads one student's code files, through their own zips, within limits."""

import io
import re
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from judge.model import Submission
from judge.submission.reading import read_code
from judge.uploads.collect import Upload
from judge.uploads.listing import MAX_DEPTH, UnusableError, UploadedFile, is_code, zip_entries
from judge.uploads.names import Sender, composed

MAX_FILES = 20_000
MAX_CODE_FILES = 500
MAX_BYTES = 100 << 20
MAX_ZIP_DEPTH = 3
_REPEAT = re.compile(r"-(\d+|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=\.\w+$)")
_ZIP_RECORD = b"PK\x01\x02"


class _OverLimitError(UnusableError):
    """It concerns the whole upload, and not just one of its files."""


class CodeFile(NamedTuple):
    """A script or a notebook in an upload."""

    parts: tuple[str, ...]
    sender: Sender
    submission: Submission
    is_outdone: bool = False


class Contents:
    """Raises UnusableError for an upload that is over a limit."""

    def __init__(self, upload: Upload) -> None:
        self.code: dict[tuple[str, ...], CodeFile] = {}
        self.replaced: list[CodeFile] = []  # By a later file of the same name.
        self.others: list[str] = []
        self.troubles: list[str] = []
        self._files = self._bytes = 0
        for sender, listing in sorted(upload.parts, key=lambda part: part[0].order):
            own_name = (_own_name(sender, upload),) if sender.file else ()
            files = (one._replace(parts=own_name + one.parts[1:]) for one in listing())
            self._take(files, sender, 0)

    def _take(self, entries: Iterable[UploadedFile], sender: Sender, zip_depth: int) -> None:
        for entry in entries:
            self._files += 1
            if self._files > MAX_FILES or len(self.code) > MAX_CODE_FILES:
                raise _OverLimitError(
                    f"it holds over {MAX_CODE_FILES} code files, or {MAX_FILES:,} in all"
                )
            if len(entry.parts) > MAX_DEPTH:
                raise UnusableError(f"its folders nest more than {MAX_DEPTH} deep")
            if entry.read is None or not entry.parts or entry.parts[0] == ".receipt":
                continue
            name = composed(entry.parts[-1])
            try:
                if entry.is_link:
                    entry.read(0)
                elif name.lower().endswith(".zip"):
                    self._take(self._inside(entry, zip_depth), sender, zip_depth + 1)
                elif is_code(entry):
                    code = read_code(name, partial(self._read, entry))
                    self._add(CodeFile(tuple(map(composed, entry.parts)), sender, code))
                else:
                    self.others.append(entry.path)
            except _OverLimitError:
                raise
            except UnusableError as error:
                self.troubles.append(f"{entry.path}: {error}.")

    def _inside(self, entry: UploadedFile, zip_depth: int) -> list[UploadedFile]:
        if zip_depth >= MAX_ZIP_DEPTH:
            raise UnusableError(f"zips nest more than {MAX_ZIP_DEPTH} deep")
        if entry.size > MAX_BYTES:
            raise UnusableError(f"the zip is over the limit of {MAX_BYTES >> 20} MB")
        data = self._read(entry, MAX_BYTES + 1)
        if data.count(_ZIP_RECORD) > 3 * MAX_FILES:  # Counted before zipfile builds each one.
            raise UnusableError(f"the zip holds over {3 * MAX_FILES:,} files")
        inner = zip_entries(io.BytesIO(data))
        return [one._replace(parts=entry.parts + one.parts) for one in inner]

    def _read(self, entry: UploadedFile, size: int) -> bytes:
        assert entry.read
        data = entry.read(size)
        self._bytes += len(data)
        if self._bytes > MAX_BYTES:
            raise _OverLimitError(f"its code and zips come to more than {MAX_BYTES >> 20} MB")
        return data

    def _add(self, file: CodeFile) -> None:
        if (earlier := self.code.get(file.parts)) and earlier.sender.order < file.sender.order:
            self.replaced.append(earlier)
        elif earlier:  # From two sources, with nothing to say which is the later.
            parts = (*file.parts[:-1], f"{file.parts[-1]} of an earlier source ({len(self.code)})")
            self.code[parts] = earlier._replace(parts=parts, is_outdone=True)
        self.code[file.parts] = file


def _own_name(sender: Sender, upload: Upload) -> str:
    """Canvas adds -1, or later a UUID, to a repeated name. Students also number their files."""
    plain = _REPEAT.sub("", sender.file)
    alike = {other.file for other, _ in upload.parts if _REPEAT.sub("", other.file) == plain}
    has_uuid = any(len(name) > len(plain) + 36 for name in alike)
    is_repeat = plain in alike or len(alike) == 1 or has_uuid
    return plain if sender.is_one_file and is_repeat else sender.file
