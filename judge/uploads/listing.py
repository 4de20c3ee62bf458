"""Lists what a folder or a zip holds. Nothing is unpacked to disk, and no link is followed."""

import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO, NamedTuple

from judge.base.errors import InputError
from judge.base.files import legible, read_start
from judge.submission.reading import START_BYTES, is_notebook

CODE = (".py", ".ipynb", ".py.txt")
MAX_DEPTH = 30
_CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini"}
_VENV_MARKS = ("pyvenv.cfg", "conda-meta")
# Not the whole folder: some students make their project the environment.
_VENV_PARTS = (*_VENV_MARKS, "bin", "etc", "include", "lib", "lib64", "scripts", "share")
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


class UnusableError(Exception):
    """One student's upload cannot be taken. The others are not affected."""


class UploadedFile(NamedTuple):
    """A file or a folder in an upload, which is read only on demand."""

    parts: tuple[str, ...]
    read: Callable[[int], bytes] | None  # Takes the most bytes wanted. None for a folder.
    size: int = 0
    is_link: bool = False

    @property
    def path(self) -> str:
        return "/".join(self.parts)


Listing = Callable[[], Iterable[UploadedFile]]


class Item(NamedTuple):
    """A file or a folder at the top of a source."""

    is_folder: bool
    listing: Listing


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in _CLUTTER


def stem_of(name: str) -> str:
    """Without its ending, and any that a browser or an editor added."""
    return os.path.splitext(re.sub(r"(?i)\.(py|ipynb|tar)(?=\.\w+$)", "", name))[0]


def is_code(entry: UploadedFile) -> bool:
    """Whether it is Python by its name, or a notebook under any name."""
    name = entry.parts[-1]
    if entry.read is None or name.lower().endswith(CODE):
        return entry.read is not None
    with suppress(UnusableError):
        return is_notebook(name, entry.read(START_BYTES))
    return False


def file_entry(path: str, parts: tuple[str, ...]) -> UploadedFile:
    return UploadedFile(parts, partial(_read_file, path), os.path.getsize(path))


def entry_for(item: os.DirEntry[str], parts: tuple[str, ...]) -> UploadedFile:
    inner = (*parts, legible(item.name))
    plain = item.is_file(follow_symlinks=False)
    return (
        file_entry(item.path, inner) if plain else UploadedFile(inner, _refuse_link, is_link=True)
    )


def folder_entries(folder: str, parts: tuple[str, ...]) -> Iterator[UploadedFile]:
    if len(parts) > MAX_DEPTH:
        raise UnusableError(f"its folders nest more than {MAX_DEPTH} deep")
    try:
        found = sorted(os.scandir(folder), key=lambda item: item.name)
    except OSError as error:
        raise UnusableError(f"{'/'.join(parts)}: {error.strerror}") from None
    unwanted = _VENV_PARTS if any(item.name in _VENV_MARKS for item in found) else ()
    for item in found:
        if is_clutter(item.name) or item.name.lower() in unwanted:
            continue
        if not item.is_dir(follow_symlinks=False):
            yield entry_for(item, parts)
        else:
            yield from folder_entries(item.path, (*parts, legible(item.name)))


def zip_entries(file: str | IO[bytes]) -> list[UploadedFile]:
    try:
        archive = zipfile.ZipFile(file)
    except (*_UNREADABLE, NotImplementedError):
        raise UnusableError("this is not a whole zip file") from None
    named = [(_parts_of(member), member) for member in archive.infolist()]
    venvs = {
        parts[:at]
        for parts, _ in named
        for at, part in enumerate(parts[:MAX_DEPTH])
        if part in _VENV_MARKS
    }
    entries, emptied = [], set()
    for parts, member in named:
        unwanted = (
            at
            for at, part in enumerate(parts)
            if is_clutter(part) or (part.lower() in _VENV_PARTS and parts[:at] in venvs)
        )
        if (at := next(unwanted, None)) is not None:
            emptied.add(parts[:at])  # Its folder may be a student's, who still gets a row.
        elif parts:
            read = None if member.is_dir() else partial(_unzip, archive, member)
            entries.append(UploadedFile(parts, read, member.file_size))
    return entries + [UploadedFile(parts, None) for parts in sorted(emptied) if parts]


def _parts_of(member: zipfile.ZipInfo) -> tuple[str, ...]:
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes students' names in UTF-8 without saying so.
            name = name.encode("cp437").decode()
    parts = legible(name).replace("\\", "/").split("/")
    return tuple(part for part in parts if part not in ("", ".", ".."))


def _read_file(path: str, size: int) -> bytes:
    try:
        return read_start(path, size)
    except InputError as error:
        raise UnusableError(str(error).removeprefix(f"{path}: ")) from None


def _refuse_link(_size: int) -> bytes:
    raise UnusableError("this is a link or a device, and only plain files are read")


def _unzip(archive: zipfile.ZipFile, member: zipfile.ZipInfo, size: int) -> bytes:
    if stat.S_ISLNK(member.external_attr >> 16):
        return _refuse_link(size)
    # zipfile cannot bound how much the other methods unpack in one step.
    ordinary = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if member.flag_bits & _ENCRYPTED or not ordinary:
        raise UnusableError("the zip has a password, or an unusual kind of compression")
    try:
        with archive.open(member) as file:
            return file.read(size)
    except _UNREADABLE:
        raise UnusableError("the zip is damaged") from None


def plain_name(stem: str) -> str:
    """Canvas and browsers number a name that they have met before."""
    return re.sub(r"(-\d{1,4}| ?\(\d{1,4}\)){1,3}$", "", stem).lower()
