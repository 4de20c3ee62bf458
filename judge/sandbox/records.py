"""What goes into the sandbox, and the measurements that come out."""

from enum import Enum
from typing import NamedTuple

MAX_PRINTED_BYTES = 16 << 20


class Limits(NamedTuple):
    seconds: float
    memory_bytes: int
    items: int  # How much of a generator is read.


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
    remark: str | None = None  # On what was left out of the source.

    @property
    def needs_numpy(self) -> bool:
        texts = (self.source, *self.helpers.values())
        return self.takes_arrays or bool(self.packages) or any("numpy" in text for text in texts)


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


class Frame(NamedTuple):
    filename: str
    line: int
    function: str


class Fault(NamedTuple):
    lineage: tuple[str, ...] = ()  # The exception's class, then its bases.
    message: str = ""
    frames: tuple[Frame, ...] = ()
    column: int = 0

    @property
    def name(self) -> str:
        return self.lineage[0] if self.lineage else ""


class Outcome(NamedTuple):
    ending: Ending
    seconds: float = 0.0
    value: bytes = b""
    changed_arguments: bytes | None = None  # Empty if they changed but were not asked for.
    fault: Fault = Fault()
    findings: tuple[int, ...] = ()
    printed: str = ""
    printed_bytes: int = 0
    at_import: bool = False
    cut_off: bool = False  # It was stopped, so `seconds` is only a lower bound.
