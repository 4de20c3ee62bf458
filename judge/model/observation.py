"""What goes into the sandbox, and the measurements that come out."""

from enum import Enum
from typing import NamedTuple


class Limits(NamedTuple):
    seconds: float
    memory_bytes: int
    items: int  # How much of a generator is read.


class Environment(NamedTuple):
    """What a fork server offers to its children. Programs with equal ones share a server."""

    preloads: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()
    own_folder: str | None = None


class Program(NamedTuple):
    source: str
    filename: str
    function: str
    helpers: dict[str, str]
    packages: tuple[str, ...] = ()
    forbidden_imports: tuple[str, ...] = ()
    forbidden_calls: tuple[str, ...] = ()
    takes_arrays: bool = False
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
        needs_numpy = self.takes_arrays or self.packages or self._mentions("numpy")
        if self.own_folder is not None or not needs_numpy:
            return Environment((), self.packages, self.own_folder)
        preloads = ("numpy", "numpy.random") if self.may_draw else ("numpy",)
        return Environment(preloads, self.packages)

    def _mentions(self, word: str) -> bool:
        return word in self.source or any(word in text for text in self.helpers.values())


class Ending(Enum):
    RETURNED = "returned"
    RAISED = "raised"
    UNCOMPILABLE = "uncompilable"
    UNDEFINED = "undefined"
    UNSENDABLE = "unsendable"
    OVERSIZED = "oversized"
    TIMED_OUT = "timed_out"
    OUT_OF_MEMORY = "out_of_memory"
    FLOODED = "flooded"
    CRASHED = "crashed"


_SURVIVABLE = (Ending.RETURNED, Ending.RAISED, Ending.UNSENDABLE)


class Frame(NamedTuple):
    filename: str
    line: int
    function: str


class ErrorInfo(NamedTuple):
    lineage: tuple[str, ...] = ()  # The exception's class, then its bases.
    message: str = ""
    frames: tuple[Frame, ...] = ()
    column: int = 0

    @property
    def name(self) -> str:
        return self.lineage[0] if self.lineage else ""


class Observation(NamedTuple):
    ending: Ending
    seconds: float = 0.0
    value: bytes = b""
    changed_arguments: bytes | None = None  # Empty if they changed but were not asked for.
    error: ErrorInfo = ErrorInfo()
    findings: tuple[int, ...] = ()
    printed: str = ""
    printed_bytes: int = 0
    at_import: bool = False
    cut_off: bool = False  # It was stopped, so `seconds` is only a lower bound.
    alone: bool = False  # It was the first call of its process, and `printed` is all its own.

    @property
    def reply(self) -> tuple[object, ...]:
        """What the call did, apart from its time and its prints."""
        return self.ending, self.value, self.changed_arguments, self.error

    @property
    def is_fatal(self) -> bool:
        """Whether its process is lost."""
        return self.ending not in _SURVIVABLE
