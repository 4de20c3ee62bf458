"""A script: steps that share their names. It is the only part of a case that enters the sandbox.

Scripts are kept encoded, since they are sent, measured and told apart far more often than read.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from judge.base.channels import Channel
from judge.values.codec import decode, encode
from judge.values.display import show, show_call

RUN_AS_PROGRAM = ""  # The code of a step that runs the whole file as `__main__`.


class Step(NamedTuple):
    """One statement, or one run as a program.

    If it has `arguments`, its code ends in the function to call with them, or in `name =`.
    """

    code: str  # Such as `clamp`, `stack.push`, `stack.pop()` or `points =`.
    arguments: bytes = b""  # An encoded list. Drawn inputs travel so, and can be shrunk.
    watch: Channel = Channel.VALUE | Channel.EXCEPTION
    keywords: Sequence[str] = ()  # The names of the last arguments.

    def as_python(self, width: int | None = 200) -> str:
        """Cut after about `width` characters."""
        if not self.arguments:
            return self.code
        if self.code.endswith("="):
            return f"{self.code} {show(decode(self.arguments)[0], width)}"
        return show_call(self.code, decode(self.arguments), width, self.keywords)


class Setup(NamedTuple):
    """What a script starts with, besides the problem's own files."""

    stdin: str = ""
    argv: Sequence[str] = ()
    files: Mapping[str, str] = {}


NO_SETUP = Setup()


def is_file_name(name: object) -> bool:
    """Whether it can name a file inside the working folder."""
    parts = name.split("/") if isinstance(name, str) and name.isprintable() else [""]
    return all(part not in ("", ".", "..") and len(part.encode()) <= 200 for part in parts)


def script_of(steps: Iterable[Step], setup: Setup = NO_SETUP) -> bytes:
    given = [setup.stdin, list(setup.argv), dict(setup.files)] if any(setup) else None
    fields = ([code, packed, watch.value, list(names)] for code, packed, watch, names in steps)
    return encode([given, *fields])


def steps_of(script: bytes) -> list[Step]:
    return [
        Step(code, packed, Channel(watch), names)
        for code, packed, watch, names in decode(script)[1:]
    ]


def setup_of(script: bytes) -> Setup:
    return Setup(*decode(script)[0] or ())


def call_script(function: str, arguments: bytes) -> bytes:
    """The script of one step that calls a function."""
    return script_of([Step(function, arguments)])


def arguments_of(script: bytes) -> list[Any]:
    """Those of all of its steps, in order."""
    return [one for step in steps_of(script) if step.arguments for one in decode(step.arguments)]


def with_arguments(script: bytes, arguments: Sequence[Any]) -> bytes:
    """The same script, with others in the place of `arguments_of(script)`."""
    steps, rest = steps_of(script), iter(arguments)
    for at, step in enumerate(steps):
        if step.arguments:
            count = len(arguments) if len(steps) == 1 else len(decode(step.arguments))
            steps[at] = step._replace(arguments=encode(list(islice(rest, count))))
    return script_of(steps, setup_of(script))


def show_script(script: bytes, width: int | None = 200) -> str:
    """On one line, for messages to an author."""
    setup = setup_of(script)
    text = "; ".join(one.as_python(width) or "the program" for one in steps_of(script))
    given = [f"{key} {show(value, width)}" for key, value in setup._asdict().items() if value]
    return f"{text} with {' and '.join(given)}" if given else text
