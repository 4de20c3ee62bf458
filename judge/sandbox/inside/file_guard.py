"""Keeps children from the machine's files, in the first of three ways that the machine allows."""

import os

from judge.sandbox.inside import folders
from judge.sandbox.inside.libraries import Readable
from judge.sandbox.inside.linux import kernel, landlock, mounts


class FileGuard:
    """Made in the fork server. Raises OSError, with every way's reason, if there is none.

    Where children have working folders, the server keeps the rights to make and remove those,
    and each child gives the rights up for itself.
    """

    def __init__(
        self, readable: Readable, standard: list[str], cache_folder: str, temporary: str | None
    ) -> None:
        """Working folders go under `temporary`, unless that is None."""
        self._paths = [path for kind in readable for path in kind]
        self._listable = list(filter(os.path.isdir, standard))
        self._has_folders = temporary is not None
        self._parent = self.parent_outside = ""  # Of the working folders, as each side sees it.
        self.reads_own_maps = False  # scikit-learn reads /proc/self/maps to find its libraries.
        reasons = []
        for name, lack, enter in (
            ("landlock", "no Landlock", self._use_landlock),
            (
                "mount-namespace",
                "no mount namespace",
                lambda: mounts.enter_private_root(self._paths),
            ),
            ("chroot", "no chroot", lambda: self._use_chroot(readable, cache_folder)),
        ):
            try:
                enter()
            except OSError as error:
                reasons.append(f"{lack} ({error.strerror})")
                continue
            self.name = name
            if name == "landlock" and temporary:
                self._parent = self.parent_outside = folders.make_parent(temporary)
            if not self._has_folders:
                self._drop_rights()
            return
        raise OSError(0, "{}, {} and {}".format(*reasons))

    def _use_landlock(self) -> None:
        self._enter_shared = landlock.entrance(landlock.build_ruleset(self._paths, self._listable))

    def _use_chroot(self, readable: Readable, cache_folder: str) -> None:
        from judge.sandbox.inside.linux import chroot  # It is slow to import, and seldom needed.

        root, self._chroot = chroot.fill_root(readable, cache_folder), chroot
        if self._has_folders:
            os.makedirs(root + mounts.WORK, 0o711, exist_ok=True)
            self.parent_outside = folders.make_parent(root + mounts.WORK)
            os.chmod(self.parent_outside, 0o711)
            self._parent = self.parent_outside.removeprefix(root)
        os.chroot(root)
        os.chdir("/")

    def _drop_rights(self) -> None:
        if self.name == "chroot":
            self._chroot.become_own_user()
        kernel.drop_capabilities(keep_reading=self.name != "chroot")

    def enter(self, folder_name: str) -> None:
        """In a child. It makes the child's working folder, if there is to be one."""
        folder = self._parent and os.path.join(self._parent, folder_name)
        if folder:
            os.mkdir(folder, 0o700)
        if folder and self.name == "chroot":
            os.chown(folder, self._chroot.own_user(), self._chroot.own_user())
        if self._has_folders and not folder:
            mounts.mount_own_folder(folders.MAX_FOLDER_BYTES, folders.MAX_FOLDER_ENTRIES)
        if self._has_folders:
            os.chdir(folder or mounts.WORK)
            self._drop_rights()
        if self.name == "landlock" and (folder or self.reads_own_maps):
            own = [*filter(os.path.exists, self._paths), *["/proc/self/maps"] * self.reads_own_maps]
            landlock.entrance(landlock.build_ruleset(own, self._listable, folder))()
        elif self.name == "landlock":
            self._enter_shared()

    def remove(self, folder_name: str = "") -> None:
        """One working folder, or all of them."""
        if self._parent:
            folders.remove_folder(os.path.join(self._parent, folder_name).rstrip("/"))
