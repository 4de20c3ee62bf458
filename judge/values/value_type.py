"""What the judge needs to know about a type of value. Each file in `types/` answers this."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from operator import mul
from typing import TYPE_CHECKING, Any, NamedTuple

import msgpack

from judge.values.kinds import Kind

if TYPE_CHECKING:
    from judge.values.compare import Comparison

MAX_FREE_PARTS = 1 << 16
MARKS = [msgpack.ExtType(code, b"") for code in range(32)]
Encode = Callable[[object], bytes]
Show = Callable[[object], Iterable[str]]


class CompareOptions(NamedTuple):
    """How loosely two values are compared: a problem's `compare` key."""

    relative: float = 0.0
    absolute: float = 0.0
    any_order: int = 0  # How many levels, from the outside, may come in any order.
    any_sequence: bool = False
    ignore: tuple[str, ...] = ()  # Such as a table's `row_order`.

    def around(self, number: float) -> tuple[float, float]:
        """Bounds on the numbers that match this one, with room for rounding."""
        reach = max(self.absolute, self.relative * abs(number)) * (1 + 1e-9) + abs(number) * 1e-15
        return (number - reach, number + reach) if self.relative <= 1 else (-math.inf, math.inf)


class Difference(NamedTuple):
    """Where and how a value differs from the expected one."""

    complaint: str  # Such as `is 5, not 0`.
    path: str = ""  # Such as `[3]['name']`.
    advice: str = ""
    wrong_type: bool = False

    def sentence(self, subject: str = "result") -> str:
        lead = "The result" if subject == "result" and not self.path else subject + self.path
        return f"{lead} {self.complaint}.{' ' if self.advice else ''}{self.advice}"

    def inside(self, label: str) -> "Difference":
        return self._replace(path=f"[{label}]{self.path}")


class ValueType:
    """One type of value: how it is sent, taken apart, compared and shown.

    The defaults suit a value that has no parts and that `==` and `repr` treat well.
    """

    classes: tuple[str, ...] = ()  # Each as `package.Name`. Subclasses count too.
    package = ""  # One that must be imported to decode it, unless that is the standard library.
    mark = -1  # Tells it apart in encoded bytes. Results are stored, so it must never change.
    kinds: tuple[str, ...] = ()  # The names of the kinds that it fits. It is built for the first.
    item_kinds = 0  # How many kinds its type hint takes in brackets.
    constructors: Mapping[str, Callable[..., object]] = {}  # What a typed literal may call.
    is_shared = False  # Whether one value can be in several places, and even inside itself.
    is_sequence = False  # Whether it can stand for a list.
    is_grid = False  # Whether it has a `shape`, and one `dtype` for all of its items.

    def encode(self, value: Any, encode_part: Encode) -> object:
        """A simpler value to send in its place, which is usually `self.marked(...)`."""
        raise NotImplementedError

    def marked(self, *fields: object) -> list[object]:
        return [MARKS[self.mark], *fields]

    def decode(self, fields: list[Any]) -> object:
        """The value for the fields that were marked. Raises ValueError for forged ones."""
        raise ValueError("not a marked type")

    def revive(self, value: Any) -> object:
        """The real object for a decoded one, if the judge itself works with a stand-in."""
        return value

    def free_parts(self, value: Any) -> int:
        """How many of its parts took no bytes to send. Their total in one value is limited."""
        return 0

    def parts(self, value: Any) -> Sequence[Any] | None:
        """What it holds, or None if it is not a container."""
        return None

    def labels(self, value: Any) -> Sequence[Any]:
        """What each part is called in a path: its index or its key."""
        return range(len(self.parts(value) or ()))

    def rebuild(self, like: Any, parts: list[Any], labels: Sequence[Any]) -> Any:
        """A value such as `like` with other parts. Raises ValueError if they do not fit."""
        return type(like)(parts)

    def build(self, items: list[Any], kind: Kind, shape: Sequence[int] | None = None) -> Any:
        """A container of the declared kind. A grid's `shape` says how to fold the items."""
        raise NotImplementedError

    def from_number(self, number: float) -> Any:
        """A value to draw for this random number, if it is a type with no parts."""
        raise ValueError(f"a {self.kinds[0]} cannot be drawn: write a generator")

    def as_list(self, value: Any) -> Sequence[Any] | None:
        """The list that a sequence stands for."""
        return self.parts(value) if self.is_sequence else None

    def samples(self, value: Any) -> list[Any]:
        """For a grid: its least and greatest item, or any one if they have no order."""
        return []

    def group(self, value: Any) -> str:
        """The same for all values that could match. It speeds up matching in any order."""
        return ""

    def accepts(self, expected: Any, got: Any) -> bool:
        """Whether `got` is of a type that can equal `expected`."""
        return type(got) is type(expected)

    def compare(self, expected: Any, got: Any, kind: Kind, by: "Comparison") -> Difference | None:
        return None if expected == got else by.unequal(expected, got)

    def conversion(self, expected: Any, got: Any) -> str:
        """The code that would give `got` the expected type. Either value may be of this type."""
        return ""

    def name(self, value: Any) -> str:
        return type(value).__name__

    def show(self, value: Any, show_part: Show) -> Iterable[str]:
        """Python source for the value, in pieces, so that a long one can be cut short."""
        return [repr(value)]


def joined(opening: str, items: Iterable[object], closing: str, show_part: Show) -> Iterator[str]:
    yield opening
    for index, item in enumerate(items):
        if index:
            yield ", "
        yield from show_part(item)
    yield closing


def listed_size(shape: Sequence[int]) -> int:
    """The rows and items that a grid of this shape has, as nested lists."""
    return sum(accumulate(shape, mul))
