"""A store keyed by content. Whatever goes wrong with it, the only effect is a miss.

Only the judge writes here. Values from the sandbox are kept encoded, and never as pickles.
"""

import os
import pickle
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256
from typing import Any

from judge.base.errors import InputError
from judge.base.files import write_whole

MAX_BYTES = 512 << 20
_SEAL_BYTES = 32


def digest(*parts: bytes | str) -> str:
    hasher = sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        hasher.update(len(data).to_bytes(8, "little"))
        hasher.update(data)
    return hasher.hexdigest()


def key_for(*parts: bytes | str) -> str:
    """A key that also changes with the judge's code and the Python version."""
    return digest(_code_stamp(), sys.version, *parts)


def folder() -> str:
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.environ.get("JUDGE_CACHE_DIR") or os.path.join(home, "judge")


def fetch(key: str) -> Any:
    """The stored value, or None if it is missing, damaged or made from files that have changed."""
    try:
        with open(_path(key), "rb") as file:
            seal, data = file.read(_SEAL_BYTES), file.read()
        if seal != _seal(key, data):
            return None
        value, made_from = pickle.loads(data)
        return value if all(digest_file(path) == was for path, was in made_from.items()) else None
    except OSError:
        return None


def store(key: str, value: object, made_from: dict[str, str]) -> None:
    """`made_from` gives the digest of each file that the key does not cover."""
    data = pickle.dumps((value, made_from))
    with suppress(OSError, InputError):
        # Private, because entries hold the answers to hidden cases.
        os.makedirs(os.path.dirname(_path(key)), mode=0o700, exist_ok=True)
        write_whole(_path(key), _seal(key, data) + data)
        _drop_oldest(os.path.dirname(_path(key)))


def digest_file(path: str) -> str:
    with open(path, "rb") as file:
        return digest(file.read())


def _path(key: str) -> str:
    return os.path.join(folder(), "entries", f"{key}.judge")


def _seal(key: str, data: bytes) -> bytes:
    return bytes.fromhex(digest(key, data))


def _drop_oldest(entries: str) -> None:
    ours = [entry for entry in os.scandir(entries) if ".judge" in entry.name]
    total = 0
    for entry in sorted(ours, key=lambda entry: -entry.stat().st_mtime):
        total += entry.stat().st_size
        if total > MAX_BYTES:
            os.unlink(entry.path)


@cache
def _code_stamp() -> str:
    stamps = []
    for parent, folders, names in os.walk(os.path.dirname(os.path.dirname(__file__))):
        folders[:] = [name for name in folders if name not in ("bundled", "__pycache__")]
        for name in names:
            status = os.stat(os.path.join(parent, name))
            stamps.append(f"{name} {status.st_size} {status.st_mtime_ns}")
    return digest(*sorted(stamps))
