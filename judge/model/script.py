"""A script: steps that share their names. It is the only part of a case that enters the sandbox.

Scripts are kept encoded, since they are sent, measured and told apart far more often than read.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from judge.base.channels import Channel
from judge.values.codec import decode, encode
from judge.values.display import show_call


class Step(NamedTuple):
    """One statement. If it has `arguments`, its code ends in the function to call with them."""

    code: str  # Such as `clamp`, `stack.push` or `stack.pop()`.
    arguments: bytes = b""  # An encoded list. Drawn inputs travel so, and can be shrunk.
    watch: Channel = Channel.VALUE | Channel.EXCEPTION


def script_of(steps: Iterable[Step]) -> bytes:
    return encode([[code, arguments, watch.value] for code, arguments, watch in steps])


def steps_of(script: bytes) -> list[Step]:
    return [Step(code, arguments, Channel(watch)) for code, arguments, watch in decode(script)]


def call_script(function: str, arguments: bytes, *, watch_arguments: bool = False) -> bytes:
    """The script of one step that calls a function."""
    step = Step(function, arguments)
    watch = step.watch | Channel.ARGUMENTS if watch_arguments else step.watch
    return script_of([step._replace(watch=watch)])


def arguments_of(script: bytes) -> list[Any]:
    """The arguments of a script that is one call."""
    arguments: list[Any] = decode(steps_of(script)[-1].arguments)
    return arguments


def show_script(script: bytes, width: int | None = 200) -> str:
    """As Python, with each step cut after `width` characters."""
    return "; ".join(
        show_call(code, decode(arguments), width) if arguments else code
        for code, arguments, _ in steps_of(script)
    )
