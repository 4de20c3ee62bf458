"""The parts of a problem's page that come from its YAML, for terminals and the web alike."""

from contextlib import suppress

from judge.model import Problem, StoredCase, show_script
from judge.values.codec import decode
from judge.values.declared import from_lists
from judge.values.display import show

_MAX_VALUE = 400


def facts_of(problem: Problem) -> list[str]:
    limits, facts = (
        problem.limits,
        filter(None, (problem.teaching.topic, problem.teaching.difficulty)),
    )
    return [*facts, f"{limits.seconds * 1000:,g} ms a call", f"{limits.memory_bytes / 2**20:,g} MB"]


def statement_of(problem: Problem) -> str:
    """Markdown, with the rules that the YAML sets."""
    program = problem.environment
    lists = {
        "You may also import": [*program.packages, *program.helpers],
        "You may not import": program.forbidden_imports,
        "You may not call": program.forbidden_calls,
    }
    rules = [f"{lead} `{'`, `'.join(names)}`." for lead, names in lists.items() if names]
    if problem.rules.arguments_unchanged:
        rules.append("Leave the arguments unchanged.")
    statement = problem.page(problem.teaching.statement) or f"Write `{problem.heading}`."
    return "\n\n".join([statement, *rules])


def examples_of(problem: Problem) -> list[tuple[str, str]]:
    """Each visible case's call, and what it should do."""
    return [
        (show_script(case.script, _MAX_VALUE), _outcome(problem, case))
        for case in problem.cases
        if case.visible
    ]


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
