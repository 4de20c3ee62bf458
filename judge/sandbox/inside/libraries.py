"""What a submission can import, and so which files it must be able to read."""

import os
import sys
from collections.abc import Collection, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from typing import NamedTuple

_TIME_ZONES = ("/usr/share/zoneinfo", os.path.join(sys.base_prefix, "share/zoneinfo"))
_SYSTEM_FILES = ("/etc/ld.so.cache", "/dev/null", "/dev/urandom", *_TIME_ZONES)
_PACKAGE_FOLDERS = ("site-packages", "dist-packages")


class AllowedPackages:
    """An import finder for the allowed packages, whose parent folders cannot be listed."""

    def __init__(self, names: Sequence[str], search_path: list[str]) -> None:
        names = ["numpy", *_with_dependencies(list(names))]
        found = {name: PathFinder.find_spec(name, search_path) for name in names}
        self.specs = {name: spec for name, spec in found.items() if spec}

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return self.specs.get(name)

    def paths(self) -> list[str]:
        paths = [
            path
            for spec in self.specs.values()
            for path in spec.submodule_search_locations or [str(spec.origin)]
        ]
        # A wheel keeps its shared libraries beside the package, under the distribution's name.
        parents = {os.path.dirname(path) for path in paths}
        beside = [os.path.join(parent, name) for parent in parents for name in os.listdir(parent)]
        return paths + [path for path in beside if path.endswith(".libs")]


class Readable(NamedTuple):
    """The files and folders that a child may read."""

    python: list[str]  # The standard library and the packages.
    shared_libraries: list[str]
    own: list[str]  # A problem's files, for its own Python.


def readable_paths(
    standard: list[str], packages: list[str], own_folder: str | None, private: list[str]
) -> Readable:
    """`private` folders stay unreadable even when they lie inside a readable folder."""
    private = private + [os.path.join(path, name) for path in standard for name in _PACKAGE_FOLDERS]
    hidden = [os.path.realpath(path) for path in private if os.path.exists(path)]

    def around_hidden(roots: list[str]) -> list[str]:
        return _existing([path for root in roots for path in _around(root, hidden)])

    home = os.path.realpath(own_folder or "/")
    own = _around(home, set(hidden) - {home}) if own_folder else []
    return Readable(
        _existing([*_SYSTEM_FILES, *packages]) + around_hidden(standard),
        around_hidden(_shared_library_folders(hidden)),
        [path for path in _existing(own) if not os.path.islink(path)],
    )


def install_folders(search_path: list[str]) -> list[str]:
    """Those of the folders that packages were installed into."""
    return [
        folder
        for folder in filter(os.path.isdir, search_path)
        if folder.endswith(_PACKAGE_FOLDERS)
        or any(name.endswith(".dist-info") for name in os.listdir(folder))
    ]


def _existing(paths: list[str]) -> list[str]:
    return [path for path in dict.fromkeys(paths) if os.path.exists(path)]


def _shared_library_folders(hidden: list[str]) -> list[str]:
    with open("/proc/self/maps", errors="surrogateescape") as maps:
        loaded = {line.split(maxsplit=5)[-1].strip() for line in maps if ".so" in line}
    inside_hidden = tuple(f"{folder}/" for folder in hidden)
    folders = {os.path.dirname(path) for path in loaded if not path.startswith(inside_hidden)}
    if sys.base_prefix != "/usr":  # conda and standalone builds bring their own libraries.
        folders.add(os.path.join(sys.base_prefix, "lib"))
    return sorted(folders)


def _around(path: str, hidden: Collection[str]) -> list[str]:
    """The fewest paths that cover `path` but none of the hidden ones."""
    real = os.path.realpath(path)
    if real in hidden or os.path.basename(path) in _PACKAGE_FOLDERS:
        return []
    beneath = [folder for folder in hidden if folder.startswith(f"{real}/")]
    if not beneath:
        return [path]
    leading_to_hidden = {folder[len(real) + 1 :].partition("/")[0] for folder in beneath}
    paths = []
    for entry in os.scandir(path):
        if entry.name in leading_to_hidden:
            paths += _around(entry.path, hidden)
        elif not (entry.is_symlink() and entry.is_dir()):
            paths.append(entry.path)
    return paths


def _with_dependencies(modules: list[str]) -> list[str]:
    if not modules:
        return []
    import re
    from importlib import metadata

    def plain(name: str) -> str:
        return re.sub(r"[-_.]+", "-", name).lower()

    owners = metadata.packages_distributions()
    needed = [plain(owner) for module in modules for owner in owners.get(module, [])]
    installed = {plain(owner) for names in owners.values() for owner in names}
    for distribution in needed:
        for requirement in metadata.requires(distribution) or []:
            name = plain(re.split(r"[^\w.-]", requirement)[0])
            if "extra ==" not in requirement and name in installed and name not in needed:
                needed.append(name)
    provided = [name for name, by in owners.items() if any(plain(one) in needed for one in by)]
    return modules + [name for name in provided if name.isidentifier() and name[:2] != "__"]
