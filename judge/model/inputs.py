"""What a problem declares of its inputs, and how it asks for random ones."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judge.model.script import Step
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
    often: Sequence[float | str] = ()


class Method(NamedTuple):
    """A step that a random sequence may hold, and the arguments to draw for it."""

    step: Step
    arguments: tuple[Argument, ...] = ()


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
    steps: tuple[Step, ...] = ()  # To run with the drawn arguments, in place of the function.
    variables: tuple[str, ...] = ()  # The names that those steps read.
    methods: tuple[Method, ...] = ()  # For sequences of calls. The first makes the object.
    length: int = 0  # The most calls in one sequence.


class Inputs(NamedTuple):
    """The inputs that a problem allows, and its random blocks."""

    arguments: tuple[Argument, ...]  # One for each parameter, declared or not.
    required: int  # How many of them have no default.
    sizes: Ranges
    constraints: tuple[str, ...]
    filter: str
    blocks: tuple[Block, ...]
    positional: tuple[str, ...]  # The parameters that can be passed by position.
    keywords: tuple[str, ...]  # The declared ones that cannot. They are drawn last.
