"""Asks an author's checker, in the sandbox, whether a result is one of the right ones."""

from typing import Any

from judge.base.errors import ProblemCodeError
from judge.checking.endings import failure_of
from judge.model import Failure, Problem, Step, Verdict, script_of, split_code
from judge.sandbox.runner import Runner
from judge.sandbox.sandbox import Sandbox
from judge.values.codec import encode
from judge.values.display import a_type, show
from judge.values.types import type_of
from judge.values.types.iterated import read_out

_MIN_SECONDS = 5.0


class Checker:
    """A problem's `checker`, for problems that have many right answers."""

    def __init__(self, problem: Problem, sandbox: Sandbox) -> None:
        self._path = problem.path_of(split_code(problem.rules.checker, "")[0])
        limits = problem.limits._replace(seconds=max(_MIN_SECONDS, problem.limits.seconds))
        program = problem.author_program(problem.rules.checker, "check")
        self.runner = Runner(sandbox, program, limits)

    def failure(
        self, arguments: list[Any], expected: Any, got: Any, extras: dict[str, Any]
    ) -> Failure | None:
        expected, got = read_out(expected), read_out(got)
        packed = encode([tuple(arguments), expected, got, *extras.values()])
        call = Step(self.runner.program.function, packed, keywords=list(extras))
        observation = self.runner.run(script_of([call]))
        if observation.last.value:
            return self._read(observation.last.returned)
        if not observation.at_import and _family(got) is not _family(expected):
            # No author should have to guard against the starter code's None.
            reason = f"The result is {a_type(got)}, not {a_type(expected)}."
            return Failure(Verdict.WA, reason, wrong_type=True)
        reason = failure_of(observation, self.runner.program, self.runner.limits).reason
        line = "".join(f":{frame.line}" for frame in observation.error.frames[-1:])
        place = f"{self._path}{line}"
        raise ProblemCodeError(f"{place}: the checker failed on {show(got, 80)}: {reason}")

    def _read(self, answer: object) -> Failure | None:
        if answer is True:
            return None
        if answer is False or (isinstance(answer, str) and answer):
            return Failure(Verdict.WA, answer or "The result is not one of the right answers.")
        raise ProblemCodeError(
            f"{self._path}: a checker returns True, False or a sentence, not {show(answer, 40)}"
        )


def _family(value: object) -> type:
    if type_of(value).is_sequence:
        return list
    return float if type(value) is int else type(value)
