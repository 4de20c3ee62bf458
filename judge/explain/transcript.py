"""Writes a script as it could be typed, with what each step showed."""

import shlex
from collections.abc import Sequence

from judge.model import RUN_AS_PROGRAM, Channels, Problem, Setup, Step, setup_of, steps_of
from judge.values.display import show

_MAX_TEXT, _MAX_VALUE, _MAX_LINES = 20_000, 400, 30


def step_lines(problem: Problem, steps: Sequence[Step], setup: Setup, width: int) -> list[str]:
    command = shlex.join(["python", f"{problem.environment.module or 'program'}.py", *setup.argv])
    return [step.as_python(width) or f"$ {command}" for step in steps]


def given_texts(setup: Setup) -> dict[str, str]:
    given = ({"input": setup.stdin} if setup.stdin else {}) | {**setup.files}
    return {label: text[:_MAX_TEXT] for label, text in given.items()}


def transcript(problem: Problem, script: bytes, shown: Sequence[Channels]) -> list[str]:
    """The steps, each followed by comments. Raises UnreadableError for forged channels."""
    steps, lines = steps_of(script), []
    for at, code in enumerate(step_lines(problem, steps, setup_of(script), _MAX_VALUE)):
        lines += [
            code,
            *(f"# {line}" for one in shown[at : at + 1] for line in outcome(steps[at], one)),
        ]
    return lines


def outcome(step: Step, channels: Channels) -> list[str]:
    asks_again, value = channels.error.name == "EOFError", channels.returned
    printed = channels.printed.text(prompts=False, until_input_ended=asks_again)
    lines = [f"prints: {line}" if step.code else line for line in _first_lines(printed)]
    if channels.exception:
        lines.append("(asks for more input)" if asks_again else f"raises {channels.error.name}")
    elif step.code == RUN_AS_PROGRAM:
        lines += (
            [f"(exits with status {value[0]})"]
            if type(value) is list and value[:1] not in ([], [0])
            else []
        )
    elif value is not None:
        lines.append(show(value, _MAX_VALUE))
    for name, content in channels.written.items():
        text = content.decode(errors="replace") if isinstance(content, bytes) else ""
        lines += [f"({'deletes' if content is False else 'writes'} {name})", *_first_lines(text)]
    return lines


def _first_lines(text: str) -> list[str]:
    lines = text[:_MAX_TEXT].splitlines()
    return lines[:_MAX_LINES] + ["…"] * (len(lines) > _MAX_LINES)
