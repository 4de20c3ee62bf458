"""Keeps the two processes' working folders the same, apart from the tests' own files."""

from collections.abc import Container
from contextlib import suppress
from importlib.machinery import all_suffixes
from io import FileIO
from os import getcwd, makedirs, rmdir, scandir, unlink
from posixpath import normpath
from time import time_ns

from judge.sandbox.inside.bridge import REAL_BUILTINS
from judge.sandbox.inside.folders import MAX_FOLDER_ENTRIES

__builtins__ = REAL_BUILTINS
# Python could import these in the tests' process, so they never cross.
_CODE = (*all_suffixes(), ".pth", ".hypothesis", "__pycache__")
_CLOCK_TICK_NS = 30_000_000  # Two writes within one tick leave the same time on a file.

Change = bytes | bool  # A file's bytes, True for a folder, or False for what has gone.


class SharedFolder:
    """One side's working folder."""

    def __init__(self, given: dict[str, bytes], private: Container[str] = ()) -> None:
        self.path, self._private = getcwd(), private
        self._known: dict[str, Change] = {}
        self._stamps: dict[str, tuple[int, int]] = {}
        self._scanned = 0
        self._known |= {name: data for name, data in given.items() if self._is_shared(name)}
        self.changes()

    def changes(self) -> dict[str, Change]:
        changed: dict[str, Change] = {}
        gone, waiting, recent = set(self._known), [""], self._scanned - _CLOCK_TICK_NS
        self._scanned = time_ns()
        for folder in waiting:
            for entry in scandir(f"{self.path}/{folder}"):
                if not self._is_shared(name := folder + entry.name):
                    continue
                gone.discard(name)
                content: Change = True
                if entry.is_dir():
                    waiting += [f"{name}/"] * (len(waiting) <= MAX_FOLDER_ENTRIES)
                else:
                    stamp = entry.stat().st_mtime_ns, entry.stat().st_size
                    if stamp == self._stamps.get(name) and stamp[0] < recent:
                        continue
                    self._stamps[name] = stamp
                    with FileIO(entry.path) as file:
                        content = file.readall()
                if self._known.get(name) != content:
                    changed[name] = self._known[name] = content
        for name in gone:
            del self._known[name]
        return dict.fromkeys(sorted(gone, reverse=True), False) | changed

    def apply(self, changes: dict[str, Change]) -> None:
        for name, content in changes.items():
            if name != normpath(name) or name.startswith(("/", "../")) or not self._is_shared(name):
                continue
            path = f"{self.path}/{name}"
            with suppress(OSError):
                if content is False:
                    (rmdir if self._known.pop(name, None) is True else unlink)(path)
                    continue
                self._known[name] = content
                makedirs(path if content is True else path.rpartition("/")[0], exist_ok=True)
                if content is not True:
                    with FileIO(path, "w") as file:
                        file.write(content)

    def _is_shared(self, name: str) -> bool:
        return not name.lower().endswith(_CODE) and name not in self._private
