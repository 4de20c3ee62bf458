"""Measures a child's working folder from outside."""

import os
from contextlib import suppress

from judge.sandbox.inside.folders import MAX_FOLDER_BYTES, MAX_FOLDER_ENTRIES, entries_in
from judge.sandbox.inside.wire import MAX_PRINTED_BYTES


def is_over_limits(pid: int, folder: str) -> bool:
    size = 0
    try:
        for count, entry in enumerate(entries_in(folder), 1):
            with suppress(FileNotFoundError):
                size += entry.stat(follow_symlinks=False).st_size
            if count > MAX_FOLDER_ENTRIES:
                return True
    except OSError:
        return True  # It has made a folder that cannot be listed, or that lies too deep.
    return size + _deleted_bytes(pid, os.path.basename(folder)) > MAX_FOLDER_BYTES


def _deleted_bytes(pid: int, name: str) -> int:
    """A deleted file keeps its room on the disk while it is open, or mapped into memory."""
    size = 0
    with suppress(OSError):
        for descriptor in os.scandir(f"/proc/{pid}/fd"):
            with suppress(OSError):
                if name in (target := os.readlink(descriptor.path)) and target.endswith(
                    "(deleted)"
                ):
                    size += descriptor.stat().st_size
        with open(f"/proc/{pid}/maps", "rb") as file:
            lines = maps.split(b"\n") if name.encode() in (maps := file.read()) else []
        size += MAX_PRINTED_BYTES * sum(
            name.encode() in line and b"(deleted)" in line for line in lines
        )
    return size
