"""What a problem declares of its inputs, and how it asks for random ones."""

from collections.abc import Mapping
from typing import NamedTuple

from judge.values.kinds import ANY, Kind

DEFAULT_COUNT = 100
Axis = str | tuple[int, int]  # The name of a size, or the least and the most length.
Bound = float | str | None  # A number, or arithmetic on sizes.
Ranges = Mapping[str, tuple[int, int]]
Sizes = dict[str, int]


class Argument(NamedTuple):
    """The values that one parameter may take."""

    name: str
    kind: Kind = ANY
    shape: tuple[Axis, ...] = ()
    min: Bound = None
    max: Bound = None
    step: float | None = None
    alphabet: str | None = None
    unique: bool = False
    sorted: bool = False


class Narrowing(NamedTuple):
    """Fewer values than an Argument allows, for one block to draw from."""

    type: str | None = None
    min: Bound = None
    max: Bound = None
    step: float | None = None
    alphabet: str | None = None


class Block(NamedTuple):
    """Random cases that are drawn in one way. Its fields are the keys under `random`."""

    name: str = "random"
    group: str = ""
    line: int = 1
    cases: int | None = None  # Its `count`.
    large: bool = False
    sizes: Ranges = {}
    values: Narrowing = Narrowing()
    arguments: Mapping[str, Narrowing] = {}  # With `values` already merged in.
    strategy: str = ""
    generator: str = ""
    filter: str = ""


class Inputs(NamedTuple):
    """The inputs that a problem allows, and its random blocks."""

    arguments: tuple[Argument, ...]  # One for each parameter, declared or not.
    required: int  # How many of them have no default.
    sizes: Ranges
    constraints: tuple[str, ...]
    filter: str
    blocks: tuple[Block, ...]
