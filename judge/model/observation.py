"""What the sandbox saw of one script. The submission may have forged any of it but the time."""

from collections.abc import Iterable
from contextlib import suppress
from enum import Enum
from typing import Any, NamedTuple

from judge.base.channels import pack_step, unpack_steps
from judge.values.codec import UnreadableError, decode, encode

MAX_ERROR_BYTES = 1 << 15


class Ending(Enum):
    """Whether a script ran to its end, or what stopped it."""

    FINISHED = "finished"  # A step that raises an exception does not stop the script.
    UNSENDABLE = "unsendable"
    RAISED = "raised"  # This and the next two happen only while the program is loaded.
    UNCOMPILABLE = "uncompilable"
    UNDEFINED = "undefined"
    OVERSIZED = "oversized"
    TIMED_OUT = "timed_out"
    OUT_OF_MEMORY = "out_of_memory"
    FLOODED = "flooded"
    FOLDER_FULL = "folder_full"
    CRASHED = "crashed"


_SURVIVABLE = Ending.FINISHED, Ending.UNSENDABLE


class Frame(NamedTuple):
    """One line of the program in a traceback."""

    filename: str
    line: int
    function: str


class ErrorInfo(NamedTuple):
    """An exception, or the place where a program was stopped."""

    lineage: tuple[str, ...] = ()  # The exception's class, then its bases.
    message: str = ""
    frames: tuple[Frame, ...] = ()
    column: int = 0

    @property
    def name(self) -> str:
        return self.lineage[0] if self.lineage else ""


NO_ERROR = ErrorInfo()
GARBLED_ERROR = ErrorInfo(message="it wrote over the judge's connection")


def read_error(data: bytes) -> ErrorInfo:
    """From the encoded fields of an ErrorInfo, which may be forged."""
    if not data:
        return NO_ERROR
    with suppress(ValueError):
        match len(data) <= MAX_ERROR_BYTES and decode(data):
            case [[*lineage], str(message), [*frames], int(column)] if all(
                type(name) is str for name in lineage
            ):
                names = tuple(name[:80] for name in lineage[:20])
                return ErrorInfo(names, message[:1000], tuple(map(_frame, frames[:10])), column)
    return GARBLED_ERROR


def _frame(entry: object) -> Frame:
    match entry:
        case [str(filename), int(line), str(function)] if 0 <= line < 1 << 31:
            return Frame(filename[:255], line, function[:80])
    raise ValueError("not a frame")


class Output(NamedTuple):
    """What a step wrote to standard output."""

    pieces: list[str]  # Printed text and the prompts of `input()` take turns.
    input_ended: int  # How many pieces there were when it first read past its input, or -1.

    def text(self, *, prompts: bool, until_input_ended: bool = False) -> str:
        end = self.input_ended if until_input_ended and self.input_ended >= 0 else None
        return "".join(self.pieces[: end : 1 if prompts else 2])


class Channels(NamedTuple):
    """What one step showed, encoded. A channel that showed nothing is empty."""

    value: bytes = b""
    exception: bytes = b""
    arguments: bytes = b""  # All of them after the call, if it changed any.
    output: bytes = b""  # The fields of an `Output`.
    files: bytes = b""  # On the last step: each file that the script changed, by name.

    @property
    def error(self) -> ErrorInfo:
        return read_error(self.exception)

    @property
    def returned(self) -> Any:
        """The value, or None if there was none. Raises UnreadableError for a forged one."""
        return decode(self.value) if self.value else None

    @property
    def printed(self) -> Output:
        """Raises UnreadableError for a forged one."""
        match decode(self.output) if self.output else [[], -1]:
            case [list(pieces), int(input_ended)] if set(map(type, pieces)) <= {str}:
                return Output(pieces, input_ended)
        raise UnreadableError("not output")

    @property
    def written(self) -> dict[str, bytes | bool]:
        """A deleted file is False, and one that was too large to send is True."""
        files = decode(self.files) if self.files else {}
        is_whole = type(files) is dict and set(map(type, files)) <= {str}
        if not is_whole or set(map(type, files.values())) - {bytes, bool}:
            raise UnreadableError("not files")
        return dict(files)


def channels_in(packed: bytes) -> list[Channels]:
    return list(map(Channels._make, unpack_steps(packed)))


def packed_channels(steps: Iterable[Channels]) -> bytes:
    return b"".join(pack_step(*channels) for channels in steps)


def raising(name: str, message: str = "") -> bytes:
    """The exception channel of a step that must raise this exception, or a subclass of it."""
    return encode(ErrorInfo((name,), message))


class Observation(NamedTuple):
    """What each step of a script showed, how the script ended, and what it took."""

    ending: Ending
    seconds: float = 0.0
    channels: bytes = b""  # What the steps showed, packed. Equal bytes pass without being read.
    changed_arguments: bool = False  # Noticed for small ones even where they are not watched.
    cause: ErrorInfo = NO_ERROR  # What is known of an ending other than FINISHED.
    findings: tuple[int, ...] = ()  # What a probe measured.
    printed: str = ""
    printed_bytes: int = 0
    at_import: bool = False
    cut_off: bool = False  # It was stopped, so `seconds` is only a lower bound.
    alone: bool = False  # It was the first script of its process, and `printed` is all its own.
    is_last: bool = False  # It finished, but only by ending its process.

    @property
    def steps(self) -> list[Channels]:
        return channels_in(self.channels)

    @property
    def last(self) -> Channels:
        """What the last step showed, which is nothing unless the script finished."""
        steps = self.steps if self.ending is Ending.FINISHED else []
        return steps[-1] if steps else Channels()

    @property
    def error(self) -> ErrorInfo:
        """The last step's exception, or else what stopped the script."""
        return self.last.error if self.last.exception else self.cause

    @property
    def is_fatal(self) -> bool:
        """Whether its process is lost."""
        return self.is_last or self.ending not in _SURVIVABLE
