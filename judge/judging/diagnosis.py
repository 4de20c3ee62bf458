"""Explains a failure: the smallest call that shows it, where it happened, and a hint."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from judge.errors import JudgeError
from judge.judging.examiner import Examiner
from judge.judging.mistakes import Mistakes
from judge.judging.oracle import Oracle
from judge.judging.records import Attempt, Case
from judge.judging.search import Allowance, Search
from judge.judging.slips import KEPT_STATE, slip_hint
from judge.problem.domain import Domain, OutsideError
from judge.result import Counterexample, Result, SourceLine
from judge.sandbox.records import Ending, Fault, Program
from judge.sandbox.runner import Runner
from judge.sandbox.sandbox import Sandbox
from judge.values.codec import UnreadableError, decode

SMALL_CASE_BYTES = 4096
_SURVEY = (300, 0.3)  # Calls and seconds.
_SHRINKING = (900, 0.7)
_MAX_LINE = 200


class Diagnostician:
    def __init__(
        self, examiner: Examiner, oracle: Oracle, sandbox: Sandbox, cases: Sequence[Case]
    ) -> None:
        self._examiner, self._oracle, self._sandbox = examiner, oracle, sandbox
        self._problem = examiner.problem
        self._domain = Domain(self._problem)
        self._mistakes = Mistakes(examiner, sandbox)
        small = [case for case in cases if len(case.arguments) <= SMALL_CASE_BYTES]
        self._small_cases = small[:: len(small) // _SURVEY[0] + 1]

    def explain(self, result: Result, program: Program, failures: Sequence[Attempt]) -> Result:
        shown, hint = failures[0], None
        if not shown.outcome.at_import:
            with suppress(JudgeError):  # The verdict stands without a better explanation.
                shown, hint = self._investigate(program, failures)
        assert shown.flaw
        hint = hint or slip_hint(self._problem, program, shown)
        return result._replace(
            reason=shown.flaw.reason,
            counterexample=None if shown.outcome.at_import else self._counterexample(shown),
            traceback=_traceback(program, shown.outcome.fault),
            printed=shown.outcome.printed,
            hints=(hint,) if hint else (),
        )

    def _investigate(
        self, program: Program, failures: Sequence[Attempt]
    ) -> tuple[Attempt, str | None]:
        first = failures[0]
        if first.outcome.ending in (Ending.TIMED_OUT, Ending.FLOODED):
            return first, self._mistakes.hint_for([first])
        with Runner(self._sandbox, program, self._problem.limits) as runner:
            search = Search(self._examiner, self._oracle, self._domain, runner)
            if search.alone(first.case).flaw is None:
                return first, KEPT_STATE
            surveyed = search.survey(self._small_cases, Allowance(*_SURVEY))
            alike = [attempt for attempt in (*failures, *surveyed) if attempt.fails_like(first)]
            shown = search.smallest(_distinct(alike), Allowance(*_SHRINKING))
        return shown, self._mistakes.hint_for(_distinct([first, *surveyed]))

    def _counterexample(self, attempt: Attempt) -> Counterexample:
        arguments, sizes = decode(attempt.case.arguments), {}
        with suppress(OutsideError):
            sizes = self._domain.measure(arguments).sizes
        got, returned = None, False
        with suppress(UnreadableError):
            got, returned = decode(attempt.outcome.value), True
        return Counterexample(
            self._problem.function,
            {self._problem.parameter(at): value for at, value in enumerate(arguments)},
            decode(attempt.case.expected),
            got,
            returned,
            attempt.case.raises,
            sizes,
        )


def _distinct(attempts: Sequence[Attempt]) -> list[Attempt]:
    by_input: dict[bytes, Attempt] = {}
    for attempt in attempts:
        by_input.setdefault(attempt.case.arguments, attempt)
    return list(by_input.values())


def _traceback(program: Program, fault: Fault) -> tuple[SourceLine, ...]:
    sources = {f"{name}.py": text for name, text in program.helpers.items()}
    sources[program.filename] = program.source
    steps = []
    # A comprehension has a frame of its own, on the line of the frame before.
    for frame in (next(same) for _, same in groupby(fault.frames, lambda frame: frame[:2])):
        line = "".join(sources.get(frame.filename, "").split("\n")[frame.line - 1 : frame.line])
        column = fault.column - (len(line) - len(line.lstrip()))
        function = "" if frame.function.startswith("<") else frame.function
        place, text = f"{frame.filename}, line {frame.line}", line.strip()[:_MAX_LINE]
        steps.append(
            SourceLine(place, function, text, column if 0 < column <= len(text) + 1 else 0)
        )
    return tuple(steps)
