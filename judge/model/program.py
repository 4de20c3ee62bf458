"""A program as the sandbox runs it, and the limits that it runs under."""

from typing import NamedTuple


class Limits(NamedTuple):
    """What one script may use."""

    seconds: float
    memory_bytes: int
    items: int  # How much of a generator is read.


class Environment(NamedTuple):
    """What a fork server offers to its children. Programs with equal ones share a server."""

    preloads: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()
    own_folder: str | None = None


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
    # Set for a problem's own Python, which may read this folder and every installed package.
    own_folder: str | None = None

    @property
    def may_draw(self) -> bool:
        """Whether it may use random numbers. Seeding them takes longer than a small call."""
        return bool(self.packages) or self._mentions("rand") or self._mentions("samples(")

    @property
    def may_start_threads(self) -> bool:
        return any(map(self._mentions, ("hread", "multiprocessing", "concurrent", "asyncio")))

    @property
    def environment(self) -> Environment:
        # Each module that a fork server loads beforehand slows every fork.
        needs_numpy = self.value_packages or self.packages or self._mentions("numpy")
        if self.own_folder is not None or not needs_numpy:
            return Environment((), self.packages, self.own_folder)
        preloads = ("numpy", "numpy.random") if self.may_draw else ("numpy",)
        return Environment(preloads, self.packages)

    def _mentions(self, word: str) -> bool:
        return word in self.source or any(word in text for text in self.helpers.values())
