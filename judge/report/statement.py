"""The parts of a problem's page that come from its YAML, for terminals and the web alike."""

from contextlib import suppress
from typing import NamedTuple

from judge.explain.transcript import given_texts, outcome, step_lines, transcript
from judge.model import RUN_AS_PROGRAM, Problem, StoredCase, channels_in, setup_of, steps_of
from judge.values.codec import decode
from judge.values.declared import from_lists
from judge.values.display import show

_MAX_VALUE = 400


def facts_of(problem: Problem) -> list[str]:
    limits, facts = (
        problem.limits,
        filter(None, (problem.teaching.topic, problem.teaching.difficulty)),
    )
    return [
        *facts,
        f"{limits.seconds * 1000:,g} ms a {'call' if problem.function else 'case'}",
        f"{limits.memory_bytes / 2**20:,g} MB",
    ]


def statement_of(problem: Problem) -> str:
    """Markdown, with the rules that the YAML sets."""
    program = problem.environment
    lists = {
        "You may also import": [*program.packages, *program.helpers],
        "You may not import": program.forbidden_imports,
        "You may not call": program.forbidden_calls,
        "You may not use": program.forbidden_syntax,
        "Your working folder holds": list(program.files),
    }
    rules = [f"{lead} `{'`, `'.join(names)}`." for lead, names in lists.items() if names]
    if problem.rules.arguments_unchanged:
        rules.append("Leave the arguments unchanged.")
    statement = problem.page(problem.teaching.statement) or _task(problem)
    return "\n\n".join([statement, *rules])


def _task(problem: Problem) -> str:
    names = "`, `".join(problem.environment.names)
    return (
        f"Write `{problem.heading if problem.function else names}`."
        if names
        else "Write a program."
    )


class Example(NamedTuple):
    """A visible case, as the problem's page shows it."""

    call: str  # As it could be typed again, as one's own input.
    expected: str
    text: str  # Both together.


def examples_of(problem: Problem) -> list[Example]:
    return [_example(problem, case) for case in problem.cases if case.visible]


def _example(problem: Problem, case: StoredCase) -> Example:
    steps, setup, shown = steps_of(case.script), setup_of(case.script), channels_in(case.answered)
    call = "\n".join(step_lines(problem, steps, setup, _MAX_VALUE))
    if not problem.environment.has_workspace:
        return Example(call, _outcome(problem, case), f">>> {call}\n{_outcome(problem, case)}")
    given = [_given(label, text) for label, text in given_texts(setup).items()]
    expected = "\n".join(
        line for step, channels in zip(steps, shown) for line in outcome(step, channels)
    )
    if steps[0].code == RUN_AS_PROGRAM:
        return Example(
            f"{call}\n{setup.stdin}", expected, "\n".join([call, *given, "# output:", expected])
        )
    return Example(call, expected, "\n".join([*given, *transcript(problem, case.script, shown)]))


def _given(label: str, text: str) -> str:
    """An empty line often ends a program's input, and is easy to overlook."""
    remark = ", which ends with an empty line" * f"\n{text}".endswith("\n\n")
    return f"# {label}{remark}:\n" + text.removesuffix("\n")


def _outcome(problem: Problem, case: StoredCase) -> str:
    lines = [f"raises {case.raises}"] if case.raises else []
    if case.expect and not (case.after and decode(case.expect) is None):
        value = decode(case.expect)
        if not case.typed:
            with suppress(TypeError, ValueError):
                value = from_lists(value, problem.rules.returns)
        remark = "  # one right answer" if problem.rules.checker else ""
        lines.append(show(value, _MAX_VALUE) + remark)
    changes = case.after.items()
    lines += [f"# {problem.parameter(at)} is now {show(new, _MAX_VALUE)}" for at, new in changes]
    return "\n".join(lines)
