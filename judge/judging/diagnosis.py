"""Explains a failure: the smallest call that shows it, where it happened, and a hint."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from judge.errors import JudgeError
from judge.judging.examiner import Examiner
from judge.judging.mistakes import Mistakes, fingerprint
from judge.judging.oracle import Oracle
from judge.judging.records import SMALL_CASE_BYTES, Attempt, Case
from judge.judging.search import COSTLY, Allowance, Search
from judge.judging.selection import Tried
from judge.judging.slips import KEPT_STATE, slip_hint
from judge.problem.domain import Domain, OutsideError
from judge.result import Counterexample, Result, SourceLine, Verdict
from judge.sandbox.inside.helpers import filename_of
from judge.sandbox.records import Ending, Fault, Program
from judge.sandbox.runner import Runner
from judge.sandbox.sandbox import Sandbox
from judge.submission.model import Submission
from judge.values.codec import decode, encode

_SURVEY = (300, 0.3)  # Calls and seconds.
_SHRINKING = (900, 0.7)
_SHRINKING_IN_A_CLASS = (250, 0.7)
_MAX_LINE = 200
_MAX_REMEMBERED = 2000


class _Finding(NamedTuple):
    shown: Attempt
    hint: str | None = None
    behaviour: str = ""


class Diagnostician:
    def __init__(
        self,
        examiner: Examiner,
        oracle: Oracle,
        domain: Domain,
        sandbox: Sandbox,
        cases: Sequence[Case],
        practice: Sequence[Case] | None,
    ) -> None:
        """With `practice` cases, a counterexample is sought apart from the hidden ones."""
        self._examiner, self._oracle = examiner, oracle
        self._problem = examiner.problem
        self._domain = domain
        self._mistakes = Mistakes(examiner, sandbox)
        self._discreet = practice is not None
        self._secret = {case.arguments for case in cases if self._discreet and not case.visible}
        usable = [
            case for case in (*cases, *(practice or ())) if case.arguments not in self._secret
        ]
        small = [case for case in usable if len(case.arguments) <= SMALL_CASE_BYTES]
        self._small_cases = small[:: len(small) // _SURVEY[0] + 1]
        # By the fingerprint of the failed cases, and then of the survey.
        self._known: dict[str, dict[str, _Finding]] = {}

    def explain(self, result: Result, submission: Submission, tried: Tried) -> Result:
        failures = tried.failures
        finding = _Finding(failures[0])
        if not finding.shown.outcome.at_import:
            with suppress(JudgeError):  # The verdict stands without a better explanation.
                finding = self._investigate(tried.runner.fresh(), failures)
        result = self.describe(result, submission, tried, finding.shown)
        hints = (finding.hint,) if finding.hint else result.hints
        if result.verdict is Verdict.CE:
            undefined = finding.shown.outcome.ending is Ending.UNDEFINED
            mistake = result.reason if undefined else "The file has a syntax error."
        elif finding.shown.outcome.at_import:
            mistake = " ".join(hints)
        else:
            mistake = " ".join(hints) or finding.behaviour or fingerprint(failures)
        return result._replace(hints=hints, mistake=mistake)

    def describe(
        self, result: Result, submission: Submission, tried: Tried, shown: Attempt
    ) -> Result:
        outcome, program, hint = shown.outcome, tried.runner.program, None
        if shown.flaw:
            hint = tried.missing_name_hint(outcome.fault)
            hint = hint or slip_hint(self._problem, program.source, shown)
        return result._replace(
            reason=shown.flaw.reason if shown.flaw else "",
            counterexample=None if outcome.at_import else self._counterexample(shown),
            traceback=_traceback(submission, program, outcome.fault),
            printed=outcome.printed,
            hints=(hint,) if hint else (),
            from_hidden_case=not (shown.case.visible or outcome.at_import),
        )

    def _investigate(self, runner: Runner, failures: Sequence[Attempt]) -> _Finding:
        first = failures[0]
        with runner:
            search = Search(self._examiner, self._oracle, self._domain, runner, self._secret)
            if first.outcome.ending in COSTLY:
                return _Finding(self._stand_in(search, first), self._mistakes.hint_for([first]))
            symptoms = fingerprint(failures)
            if known := self._as_a_classmates(search, symptoms, first):
                return known
            runner.restart()
            alone = search.repeated(first)
            if alone.flaw is None:
                return _Finding(first, KEPT_STATE)
            first = alone if alone.fails_like(first) else first  # It has the prints.
            if first.case.arguments in self._secret:
                runner.restart()  # This process could repeat what it has just been given.
            surveyed = search.survey(self._small_cases, Allowance(*_SURVEY))
            open_failures = [one for one in failures if one.case.visible or not self._discreet]
            failed = _distinct([one for one in (*open_failures, *surveyed) if one.flaw])
            alike = [one for one in failed if one.fails_like(first)]
            allowance = Allowance(*(_SHRINKING_IN_A_CLASS if self._discreet else _SHRINKING))
            shown = search.smallest(alike, allowance) or first
        evidence = surveyed if any(one.flaw for one in surveyed) else [first, *surveyed]
        finding = _Finding(shown, self._mistakes.hint_for(evidence), _behaviour(surveyed, symptoms))
        if shown.case.arguments not in self._secret and len(self._known) < _MAX_REMEMBERED:
            self._known.setdefault(symptoms, {})[finding.behaviour] = finding
        return finding

    def _as_a_classmates(self, search: Search, symptoms: str, first: Attempt) -> _Finding | None:
        """Classmates share mistakes. One fresh process is often enough to recognise one."""
        if not (findings := self._known.get(symptoms)):
            return None
        likeliest = next(iter(findings.values()))
        again = search.alone(likeliest.shown.case)
        surveyed = search.survey(self._small_cases, Allowance(*_SURVEY))
        if not (known := findings.get(_behaviour(surveyed, symptoms))):
            return None
        if known is not likeliest:
            again = search.alone(known.shown.case)
        return known._replace(shown=again) if again.fails_like(first) else None

    def _stand_in(self, search: Search, costly: Attempt) -> Attempt:
        """For a small hidden case that hangs or floods, an open one that does the same."""
        arguments = costly.case.arguments
        if arguments in self._secret and len(arguments) <= SMALL_CASE_BYTES:
            surveyed = search.survey(self._small_cases, Allowance(*_SURVEY))
            return next((one for one in surveyed if one.fails_like(costly)), costly)
        return costly

    def _counterexample(self, attempt: Attempt) -> Counterexample:
        arguments, sizes = decode(attempt.case.arguments), {}
        with suppress(OutsideError):
            sizes = self._domain.measure(arguments).sizes
        got, returned = None, False
        with suppress(ValueError, RecursionError):
            value = decode(attempt.outcome.value)
            encode([[[[[[value]]]]]])  # It must fit inside a stored result too.
            got, returned = value, True
        return Counterexample(
            self._problem.function,
            {self._problem.parameter(at): value for at, value in enumerate(arguments)},
            decode(attempt.case.expected),
            got,
            returned,
            attempt.case.raises,
            {name: sizes[name] for name in self._domain.sizes if name in sizes},
            "checker" in self._problem.spec,
        )


def _behaviour(surveyed: Sequence[Attempt], symptoms: str) -> str:
    failures = [one for one in surveyed if one.flaw]
    return fingerprint(failures) if failures else symptoms


def _distinct(attempts: Sequence[Attempt]) -> list[Attempt]:
    return list({attempt.case.arguments: attempt for attempt in attempts}.values())


def _traceback(submission: Submission, program: Program, fault: Fault) -> tuple[SourceLine, ...]:
    sources = {filename_of(name): text for name, text in program.helpers.items()}
    sources[program.filename] = program.source
    steps = []
    # A comprehension has a frame of its own, on the line of the frame before.
    for frame in (next(same) for _, same in groupby(fault.frames, lambda frame: frame[:2])):
        line = "".join(sources.get(frame.filename, "").split("\n")[frame.line - 1 : frame.line])
        text, column = line.strip()[:_MAX_LINE], fault.column - (len(line) - len(line.lstrip()))
        own = frame.filename == program.filename
        steps.append(
            SourceLine(
                submission.place(frame.line) if own else f"{frame.filename}, line {frame.line}",
                "" if frame.function.startswith("<") else frame.function,
                text,
                column if 0 < column <= len(text) + 1 else 0,
            )
        )
    return tuple(steps)
