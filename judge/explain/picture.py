"""Has the author's code draw a counterexample, in the sandbox."""

from contextlib import suppress

from judge.base.errors import JudgeError
from judge.grading.grader import Grader
from judge.model.problem import split_code
from judge.model.result import Result
from judge.values.codec import decode, encode

_MAX_BYTES = 100_000


def with_picture(grader: Grader, result: Result) -> Result:
    """A picture is an extra: if it cannot be drawn, the result is as it was."""
    problem, example = grader.problem, result.counterexample
    if "picture" not in problem.spec or not example or not example.returned:
        return result
    filename, function = split_code(problem.spec["picture"], "draw")
    arguments = encode([tuple(example.args.values()), example.expected, example.got])
    program = problem.author_program(filename)._replace(function=function)
    with suppress(JudgeError, ValueError), grader.runner(program) as runner:
        drawing = decode(runner.call(arguments, answer_bytes=_MAX_BYTES).value)
        if isinstance(drawing, str) and len(drawing) <= _MAX_BYTES:
            return result._replace(picture=drawing)
    return result
