"""For root in a container with neither Landlock nor namespaces: a chroot of the readable files.

Nothing can be mounted there, so the files are hard-linked or copied into a folder in the cache.
The process then opens files as a user who owns none of them, and so cannot change them.
"""

import errno
import os
import re
import shutil
import stat
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256

from judge.sandbox.inside.libraries import Readable
from judge.sandbox.inside.linux import kernel

_UNUSED_IDS = range(35_000, 65_000)  # A container may have no ids above 65,535.
_SET_DUMPABLE = 4
_UNUSED_FILE = re.compile(r"\.(opt-\d\.pyc|a)$")
_STANDARD_TESTS = os.path.join(os.path.dirname(os.__file__), "test")
_SHARED_OBJECT = re.compile(r"\.so(\.\d+)*$")
_LIBRARY_PATH = re.compile(r"=> (/.*) \(0x")


def fill_root(readable: Readable, cache_folder: str) -> str:
    """Gives its path. Raises OSError for anyone but root, and where root may not call chroot."""
    if os.geteuid():
        raise OSError(errno.EPERM, "it needs root")
    os.chroot("/")  # Changes nothing, but fails before any copying where chroot is refused.
    roots = os.path.join(cache_folder, "roots")
    os.makedirs(roots, mode=0o700, exist_ok=True)
    root = os.path.join(roots, sha256(repr(readable).encode()).hexdigest()[:32])
    os.umask(0o022)
    python = [file for path in readable.python for file in _files_in(path)]
    own = [file for path in readable.own for file in _files_in(path) if not os.path.islink(file)]
    new = [file for file in python if not _is_current(file, root)]
    # Libraries first: a run that is cut short must not leave a module without them.
    for file in (*_libraries_for(new), *new, *own):
        if not _is_current(file, root):
            _copy(file, root)
    return root


def own_user() -> int:
    """An id for this process alone, which keeps it out of other processes' working folders."""
    return _UNUSED_IDS[os.getpid() % len(_UNUSED_IDS)]


def become_own_user() -> None:
    """Only the id for files changes, so that the judge can still set this process's limits."""
    os.setgroups([])
    for change in (kernel.libc.setfsgid, kernel.libc.setfsuid):
        change(own_user())
        if change(own_user()) != own_user():  # Each call gives the id that it replaces.
            raise OSError(errno.EPERM, "files cannot be opened as another user")
    kernel.call("prctl", _SET_DUMPABLE, 1, 0, 0, 0)  # Or the judge could not see its open files.


def _files_in(path: str) -> Iterator[str]:
    if not os.path.isdir(path):
        yield path
    for folder, folders, names in os.walk(path):
        if folder == _STANDARD_TESTS:
            folders.clear()
            continue
        files = (os.path.join(folder, name) for name in names if not _UNUSED_FILE.search(name))
        yield from filter(os.path.isfile, files)


def _libraries_for(files: list[str]) -> set[str]:
    """The shared libraries that extension modules load. Their folders are too large to copy."""
    modules = list(filter(_SHARED_OBJECT.search, files))
    if not modules:
        return set()
    listing = subprocess.run(
        [shutil.which("ldd") or "ldd", *modules], capture_output=True, text=True, check=False
    )
    return {os.path.normpath(path) for path in _LIBRARY_PATH.findall(listing.stdout)}


def _is_current(file: str, root: str) -> bool:
    try:
        original, copy = os.stat(file), os.stat(root + file)
    except FileNotFoundError:
        return False
    is_same = (original.st_size, original.st_mtime_ns) == (copy.st_size, copy.st_mtime_ns)
    return is_same or not stat.S_ISREG(original.st_mode)


def _copy(file: str, root: str) -> None:
    """In one step, since other fork servers may be filling or using the same root."""
    target, status = root + file, os.stat(file)
    draft = f"{target}.{os.getpid()}.tmp"
    os.makedirs(os.path.dirname(target), exist_ok=True)
    with suppress(FileNotFoundError):
        os.unlink(draft)
    if stat.S_ISCHR(status.st_mode):
        with suppress(PermissionError):  # Few programs miss /dev/null.
            os.mknod(draft, status.st_mode, status.st_rdev)
            os.chmod(draft, 0o666)
            os.replace(draft, target)
        return
    if not _link(file, draft, status):
        shutil.copyfile(file, draft)
        os.utime(draft, ns=(status.st_atime_ns, status.st_mtime_ns))
    os.replace(draft, target)
    with suppress(FileNotFoundError):  # Renaming does nothing if both names are of one file.
        os.unlink(draft)


def _link(file: str, draft: str, status: os.stat_result) -> bool:
    """A link shares the file's rights, so others must be able to read it and not to write it."""
    rights = status.st_mode & (stat.S_IROTH | stat.S_IWOTH)
    if rights == stat.S_IROTH and not any(map(_UNUSED_IDS.count, (status.st_uid, status.st_gid))):
        with suppress(OSError):
            os.link(os.path.realpath(file), draft)
            return True
    return False
