"""Where Landlock is missing: a private root that holds the readable files and nothing else."""

import os

from judge.sandbox.inside.linux import kernel

_NEW_MOUNTS, _NEW_USERS = 0x20000, 0x10000000
_READ_ONLY, _REMOUNT, _BIND, _RECURSIVE, _PRIVATE = 1, 0x20, 0x1000, 0x4000, 0x40000
_DETACH = 2
_LOCKED_FLAGS = 0xE  # nosuid, nodev and noexec, which a user namespace may not clear.
WORK = "/judge-work"
_STAGE = "/proc"  # Any folder would do. This one always exists, and nothing in it is needed.


def enter_private_root(readable: list[str]) -> None:
    """Raises OSError where namespaces are refused."""
    _unshare()
    kernel.call("mount", None, b"/", None, _RECURSIVE | _PRIVATE, None)
    targets = sorted({*map(os.path.realpath, readable), *readable})
    kernel.call("mount", b"tmpfs", _STAGE.encode(), b"tmpfs", 0, None)
    links = tuple(f"/{name}/" for name in os.listdir("/") if os.path.islink(f"/{name}"))
    for link in links:  # The loader finds libraries through /lib, a link to /usr/lib.
        os.symlink(os.readlink(link[:-1]), _STAGE + link[:-1])
    for path in targets:
        if not f"{path}/".startswith(links) and not os.path.lexists(_STAGE + path):
            _bind(path)
    os.makedirs(_STAGE + WORK, exist_ok=True)
    os.chdir(_STAGE)
    kernel.system_call("pivot_root", b".", b".")
    kernel.call("umount2", b".", _DETACH)
    os.chdir("/")
    kernel.call("mount", None, b"/", None, _REMOUNT | _BIND | _READ_ONLY, None)


def mount_own_folder(size: int, entries: int) -> None:
    """Puts a folder in memory at WORK, which this process alone sees and which ends with it."""
    kernel.call("unshare", _NEW_MOUNTS)
    options = f"size={size},nr_inodes={entries + 1}".encode()
    kernel.call("mount", b"tmpfs", WORK.encode(), b"tmpfs", _LOCKED_FLAGS, options)


def _unshare() -> None:
    user, group = os.geteuid(), os.getegid()
    try:
        kernel.call("unshare", _NEW_MOUNTS)
    except PermissionError:
        kernel.call("unshare", _NEW_MOUNTS | _NEW_USERS)
        settings = {"setgroups": "deny", "uid_map": f"0 {user} 1", "gid_map": f"0 {group} 1"}
        for name, text in settings.items():
            with open(f"/proc/self/{name}", "w") as file:
                file.write(text)


def _bind(path: str) -> None:
    target = os.fsencode(_STAGE + path)
    if os.path.isdir(path):
        os.makedirs(target)
    else:
        os.makedirs(os.path.dirname(target), exist_ok=True)
        os.close(os.open(target, os.O_CREAT))
    kernel.call("mount", os.fsencode(path), target, None, _BIND, None)
    locked = os.statvfs(path).f_flag & _LOCKED_FLAGS
    kernel.call("mount", None, target, None, _REMOUNT | _BIND | _READ_ONLY | locked, None)
