"""A program as the sandbox runs it, and the limits that it runs under."""

from collections.abc import Mapping
from typing import NamedTuple


class Limits(NamedTuple):
    """What one script may use."""

    seconds: float
    memory_bytes: int
    items: int  # How much of a generator is read.
    load_seconds: float = 0.0  # For the program's top level, if the usual time is too short.


class Environment(NamedTuple):
    """What a fork server offers to its children. Programs with equal ones share a server."""

    preloads: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()
    own_folder: str | None = None
    has_workspace: bool = False


class Program(NamedTuple):
    """Source code to load in the sandbox, with what it may and may not import."""

    source: str
    filename: str
    function: str
    helpers: dict[str, str]
    packages: tuple[str, ...] = ()
    forbidden_imports: tuple[str, ...] = ()
    forbidden_calls: tuple[str, ...] = ()
    value_packages: tuple[str, ...] = ()  # Those that its arguments are made with.
    own_helpers: tuple[str, ...] = ()  # The helpers that the rules bind, as they do the source.
    piecewise: bool = False  # Whether a top-level statement may fail without stopping the rest.
    vital_line: int = 0  # Where the one statement starts that may not fail even so.
    forbidden_syntax: tuple[str, ...] = ()
    names: tuple[str, ...] = ()  # Those that steps read from it. It must define at least one.
    main: str = ""  # Its whole text, for steps that run it as a program.
    module: str = ""  # The name that it is handed in under, and can be imported by.
    records: tuple[str, ...] = ()  # The classes whose instances are sent by their fields.
    preloads: tuple[str, ...] = ()  # Modules that every process for it will import.
    has_workspace: bool = False  # Whether it gets input, a working folder, and its output read.
    files: Mapping[str, bytes] = {}  # In that folder.
    # Set for a problem's own Python, which may read this folder and every installed package.
    own_folder: str | None = None

    @property
    def may_draw(self) -> bool:
        """Whether it may use random numbers. Seeding them takes longer than a small call."""
        return (
            bool(self.packages or self.has_workspace)
            or self._mentions("rand")
            or self._mentions("samples(")
        )

    @property
    def may_start_threads(self) -> bool:
        return any(map(self._mentions, ("hread", "multiprocessing", "concurrent", "asyncio")))

    @property
    def environment(self) -> Environment:
        # Each module that a fork server loads beforehand slows every fork.
        if self.own_folder is not None:
            return Environment((), self.packages, self.own_folder, self.has_workspace)
        needs_numpy = (
            self.value_packages or {*self.packages} - {"pytest"} or self._mentions("numpy")
        )
        of_numpy = ("numpy", "numpy.random")[: 1 + self.may_draw] if needs_numpy else ()
        return Environment((*of_numpy, *self.preloads), self.packages, None, self.has_workspace)

    def _mentions(self, word: str) -> bool:
        return any(word in text for text in (self.source, self.main, *self.helpers.values()))
