"""Has the author's code draw a counterexample, in the sandbox."""

from contextlib import suppress

from judge.base.errors import JudgeError
from judge.checking.checks import Checks
from judge.model import Result

_MAX_BYTES = 100_000


def with_picture(checks: Checks, result: Result) -> Result:
    """A picture is an extra: if it cannot be drawn, the result is as it was."""
    problem, example = checks.problem, result.counterexample
    if not problem.teaching.picture or not example or not example.returned or not example.function:
        return result
    program = problem.author_program(problem.teaching.picture, "draw")
    arguments = tuple(example.args.values()), example.expected, example.got
    with suppress(JudgeError, ValueError), checks.runner(program) as runner:
        drawing = runner.call(*arguments, answer_bytes=_MAX_BYTES).last.returned
        if isinstance(drawing, str) and len(drawing) <= _MAX_BYTES:
            return result._replace(picture=drawing)
    return result
