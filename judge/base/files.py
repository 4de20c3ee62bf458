"""Reading and writing users' files, with errors that name the file and the cause."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from judge.base.errors import InputError

BOM = "\ufeff"
_USUAL_BYTES = 1 << 16
Decode = Callable[[bytes], str]


def read_start(path: str, size: int) -> bytes:
    """At most `size` bytes from the start of a file."""
    try:
        with open(path, "rb") as file:
            # Asking for the limit at once would allocate it, for a file of any size.
            start = file.read(min(size, _USUAL_BYTES))
            return start + file.read(size - len(start)) if len(start) == _USUAL_BYTES else start
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def read_whole(path: str, *, max_megabytes: int) -> bytes:
    data = read_start(path, (max_megabytes << 20) + 1)
    if len(data) > max_megabytes << 20:
        raise InputError(f"{path}: the file is over the limit of {max_megabytes} MB")
    return data


def read_text(path: str, *, max_megabytes: int, decode: Decode = bytes.decode) -> str:
    """With any BOM, for a caller that writes the file back."""
    try:
        return as_text(read_whole(path, max_megabytes=max_megabytes), decode)
    except ValueError as error:
        cause = error.__cause__
        line = (
            cause.object.count(b"\n", 0, cause.start)
            if isinstance(cause, UnicodeDecodeError)
            else 0
        )
        advice = ", which spreadsheets call `CSV UTF-8`" if path.lower().endswith(".csv") else ""
        raise InputError(f"{path}:{line + 1}: {error}{advice}") from None


def as_text(data: bytes, decode: Decode = bytes.decode) -> str:
    """Every file of a user's becomes text here. Raises ValueError with the cause and the fix."""
    try:
        text = decode(data)
        if "\0" in text:  # UTF-16 can pass for UTF-8 that is full of these.
            raise ValueError("it holds null bytes")
    except (ValueError, SyntaxError, LookupError) as error:
        raise ValueError(not_text(str(error))) from error
    return text


def not_text(cause: str) -> str:
    return f"this is not UTF-8 text ({cause}): save the file as UTF-8"


def make_folder(path: str, *, private: bool = False) -> None:
    try:
        os.makedirs(path, 0o700 if private else 0o777, exist_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot make the folder: {error.strerror}") from None


def write_whole(path: str, data: bytes, *, private: bool = False) -> None:
    """Replace a file in one step, so that no reader and no crash meets half of it.

    A file that exists keeps its rights. A new, `private` one is for its owner alone.
    """
    try:
        if not os.path.lexists(path):
            _replace(path, data, 0o600 if private else None)
        elif os.path.isfile(path):
            _replace(os.path.realpath(path), data, os.stat(path).st_mode)
        else:
            with open(path, "wb") as stream:  # A pipe or a device must not be renamed over.
                stream.write(data)
    except OSError as error:
        raise InputError(f"{path}: cannot write the file: {error.strerror}") from None


def _replace(path: str, data: bytes, mode: int | None) -> None:
    draft = f"{path}.{os.urandom(6).hex()}.tmp"
    try:
        with open(
            draft, "xb", opener=partial(os.open, mode=0o666 if mode is None else 0o600)
        ) as file:
            file.write(data)
        if mode is not None:
            os.chmod(draft, mode)
        os.replace(draft, path)
    except BaseException:
        with suppress(FileNotFoundError):
            os.unlink(draft)
        raise


def legible(text: str) -> str:
    """With escapes in place of any characters that UTF-8 cannot hold, as in a damaged name."""
    return text.encode(errors="backslashreplace").decode()
