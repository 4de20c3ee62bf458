"""Makes, measures and removes working folders. A submission may have left anything in them."""

import os
from collections.abc import Iterator
from contextlib import suppress

MAX_FOLDER_BYTES = 64 << 20
MAX_FOLDER_ENTRIES = 1000
_PREFIX = "judge-work-"


def new_name() -> str:
    """One that cannot be guessed."""
    return os.urandom(16).hex()


def make_parent(home: str) -> str:
    """A folder for one fork server's working folders. It stays locked while the server lives.

    One that nobody has locked was left by a server that was killed, and is removed here.
    """
    import fcntl  # Windows, which runs unconfined, has none.

    def lock(path: str) -> int:
        descriptor = os.open(path, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            os.close(descriptor)
            raise
        return descriptor

    for entry in [entry for entry in os.scandir(home) if entry.name.startswith(_PREFIX)]:
        with suppress(OSError):
            if entry.stat(follow_symlinks=False).st_uid == os.geteuid():
                held = lock(entry.path)
                remove_folder(entry.path)
                os.close(held)
    draft, parent = (os.path.join(home, f"{start}{new_name()}") for start in (".judge-", _PREFIX))
    os.mkdir(draft, 0o700)
    lock(draft)  # Before it has the name that others look for.
    os.rename(draft, parent)
    return parent


def remove_folder(path: str) -> None:
    """Each inner folder is first moved to the top, so that no depth is too great."""
    waiting = [path]
    with suppress(OSError):
        for folder in waiting:
            for entry in list(os.scandir(folder)):
                if entry.is_dir(follow_symlinks=False):
                    os.chmod(entry.path, 0o700)
                    waiting.append(os.path.join(path, new_name()))
                    os.rename(entry.path, waiting[-1])
                else:
                    os.unlink(entry.path)
        for folder in reversed(waiting):
            os.rmdir(folder)


def entries_in(path: str) -> Iterator[os.DirEntry[str]]:
    """Its files and folders at any depth."""
    waiting = [path]
    for folder in waiting:
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as entries:
            for entry in entries:
                waiting += [entry.path] * entry.is_dir(follow_symlinks=False)
                yield entry
