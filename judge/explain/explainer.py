"""Explains a failure: the smallest call that shows it, where it happened, and a hint."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby, islice
from typing import NamedTuple

from judge.base.channels import Channel
from judge.base.errors import JudgeError
from judge.checking.loop import JudgedPart
from judge.explain.common_mistakes import KEPT_STATE, common_hint
from judge.explain.counterexample import counterexample_of
from judge.explain.further_cases import answered, further_scripts
from judge.explain.named_mistakes import NamedMistakes, fingerprint
from judge.explain.search import COSTLY, Search, SearchBudget
from judge.explain.slips import slip_hint
from judge.model import Case, CheckedCase, Ending, ErrorInfo, Program, Result, SourceLine, Verdict
from judge.sandbox.inside.helpers import filename_of
from judge.sandbox.runner import Runner
from judge.suite.reference import Reference

_SURVEY = (300, 0.3)  # Calls and seconds.
_FURTHER = (1500, 1.0)
_SHRINKING = (900, 0.7)
_SHRINKING_IN_A_CLASS = (250, 0.7)
_AT_A_TIME, _FAILURES_TO_MEND = 64, 20
_ENOUGH_ALIKE = 10  # This many identical wrong answers show the same mistake.
_MAX_LINE = 200
_MAX_REMEMBERED = 2000


class _Explanation(NamedTuple):
    shown: CheckedCase
    hint: str | None = None
    behaviour: str = ""
    cases: Sequence[Case] = ()  # Open ones that a mended submission must pass, failed ones first.


class Explainer:
    """Explains failures on one problem, and remembers what it found for the next classmate."""

    def __init__(
        self, reference: Reference, cases: list[Case], practice: list[Case] | None
    ) -> None:
        """With `practice` cases, a counterexample is sought apart from the hidden ones."""
        self._reference, self._problem = reference, reference.checks.problem
        self._domain, self._mistakes = reference.domain, NamedMistakes(reference.checks)
        self._keeps_secrets = practice is not None
        hidden = [case for case in cases if self._keeps_secrets and not case.visible]
        self._hidden, self._secret = {case.script for case in hidden}, _never_shown(hidden)
        usable = [case for case in cases if case.script not in self._hidden]
        usable += [case for case in practice or () if case.script not in self._secret]
        small = [case for case in usable if case.is_small]
        self._small_cases = small[:: len(small) // _SURVEY[0] + 1]
        # By the fingerprint of the failed cases, and then of the survey.
        self._known: dict[str, dict[str, _Explanation]] = {}

    def explain(self, result: Result, judged: JudgedPart) -> Result:
        failures = judged.run.failures
        explanation = _Explanation(failures[0])
        if not explanation.shown.observation.at_import:
            with suppress(JudgeError):  # The verdict stands without a better explanation.
                explanation = self._investigate(judged.run.runner.fresh(), failures)
        result = self.describe(result, judged, explanation.shown)
        named = explanation.hint
        if not named and explanation.cases:
            with suppress(JudgeError, RecursionError):
                named = slip_hint(
                    self._reference.checks,
                    judged.run.runner.program,
                    judged.submission,
                    explanation.cases,
                )
        hints = (named,) if named else result.hints
        if result.verdict is Verdict.CE:
            undefined = explanation.shown.observation.ending is Ending.UNDEFINED
            mistake = result.reason if undefined else "The file has a syntax error."
        elif explanation.shown.observation.at_import:
            mistake = result.reason
        else:  # A general hint, or an exception's type, fits many different mistakes.
            message = result.reason * bool(result.exception)
            mistake = named or (explanation.behaviour or fingerprint(failures)) + message
        return result._replace(hints=hints, mistake=mistake)

    def describe(self, result: Result, judged: JudgedPart, shown: CheckedCase) -> Result:
        observation = shown.observation
        undefined = ErrorInfo(("NameError",), f"name {self._problem.main_name!r} is not defined")
        is_undefined = observation.ending is Ending.UNDEFINED
        hint = judged.missing_name_hint(undefined if is_undefined else shown.error)
        hint = hint or (shown.failure and common_hint(self._problem, judged.submission, shown))
        return result._replace(
            reason=shown.failure.reason if shown.failure else "",
            exception=shown.error.name,
            test=shown.case.name if shown.case.test and not observation.at_import else "",
            counterexample=None
            if observation.at_import
            else counterexample_of(self._problem, self._domain, shown),
            traceback=_traceback(judged, shown.error),
            printed=""
            if shown.failure and shown.failure.channel is Channel.OUTPUT
            else observation.printed,
            hints=(hint,) if hint else (),
            from_hidden_case=not (shown.case.visible or observation.at_import),
        )

    def _investigate(self, runner: Runner, failures: Sequence[CheckedCase]) -> _Explanation:
        first = failures[0]
        with runner:
            search = Search(self._reference, runner, self._secret)
            # A test or a variable is as it is, and has no smaller input.
            if first.case.test or self._problem.rules.reads_variables:
                open_cases = [
                    one.case
                    for one in failures
                    if one.case.script not in self._hidden and not one.observation.is_fatal
                ]
                return _Explanation(first, self._mistakes.hint_for(failures), cases=open_cases)
            if first.observation.ending in COSTLY:
                shown = self._open_equivalent(search, first)
                return _Explanation(shown, self._mistakes.hint_for([first]))
            symptoms = fingerprint(failures)
            if known := self._as_a_classmates(search, symptoms, first):
                return known
            runner.restart()
            alone = search.repeated(first)
            if alone.failure is None:
                return _Explanation(first, KEPT_STATE)
            first = alone if alone.fails_like(first) else first  # It has the prints.
            if first.case.script in self._hidden:
                runner.restart()  # This process could repeat what it has just been given.
            surveyed = search.survey(self._small_cases, SearchBudget(*_SURVEY))
            open_failures = [one for one in failures if one.case.visible or not self._keeps_secrets]
            failed = _distinct([one for one in (*open_failures, *surveyed) if one.failure])
            alike = [one for one in failed if one.fails_like(first)]
            if not any(one.case.is_small for one in alike):
                found = self._sought_further(search, runner.program, first)
                surveyed, failed, alike = surveyed + found, failed + found, alike + found
            # Another failure that may be shown is of more use than one that may not.
            alike = alike or [one for one in failed if one.observation.ending not in COSTLY]
            budget = SearchBudget(*(_SHRINKING_IN_A_CLASS if self._keeps_secrets else _SHRINKING))
            shown = search.smallest(alike, budget) or first
        evidence = surveyed if any(one.failure for one in surveyed) else [first, *surveyed]
        hint = self._mistakes.hint_for(evidence)
        to_mend = [
            shown,
            *failed[:_FAILURES_TO_MEND],
            *(one for one in surveyed if not one.failure),
        ]
        open_cases = [one.case for one in to_mend] if shown is not first or first in failed else []
        explanation = _Explanation(shown, hint, _behaviour(surveyed, symptoms), open_cases)
        if (shown.case.visible or not self._keeps_secrets) and len(self._known) < _MAX_REMEMBERED:
            self._known.setdefault(symptoms, {})[explanation.behaviour] = explanation
        return explanation

    def _sought_further(
        self, search: Search, program: Program, first: CheckedCase
    ) -> list[CheckedCase]:
        """A few failures on new inputs, which also turn on the submission's own constants."""
        budget, found = SearchBudget(*_FURTHER), list[CheckedCase]()
        source = f"{self._problem.reference_source}\n{program.source}"
        scripts = further_scripts(self._problem, self._domain, self._small_cases, source, budget)
        cases = answered(
            self._reference, scripts, self._secret | {one.script for one in self._small_cases}
        )
        while not found and (
            some := [case._replace(visible=True) for case in islice(cases, _AT_A_TIME)]
        ):
            tried = search.survey(some, SearchBudget(*_SURVEY))
            found = [one for one in tried if one.failure and one.observation.ending not in COSTLY]
            if tried[-1].observation.ending in COSTLY:
                break
        return [one for one in found if one.fails_like(first)] or found

    def _as_a_classmates(
        self, search: Search, symptoms: str, first: CheckedCase
    ) -> _Explanation | None:
        """Classmates share mistakes. One fresh process is often enough to recognise one."""
        if not (explanations := self._known.get(symptoms)):
            return None
        likeliest = next(iter(explanations.values()))
        again = search.alone(likeliest.shown.case)
        surveyed = search.survey(self._small_cases, SearchBudget(*_SURVEY), _ENOUGH_ALIKE)
        if not (known := explanations.get(_behaviour(surveyed, symptoms))):
            return None
        if known is not likeliest:
            again = search.alone(known.shown.case)
        return known._replace(shown=again) if again.fails_like(first) else None

    def _open_equivalent(self, search: Search, costly: CheckedCase) -> CheckedCase:
        """For a small hidden case that hangs or floods, an open one that does the same."""
        if costly.case.script in self._hidden and costly.case.is_small:
            surveyed = search.survey(self._small_cases, SearchBudget(*_SURVEY))
            return next((one for one in surveyed if one.fails_like(costly)), costly)
        return costly


def _never_shown(hidden: Sequence[Case]) -> set[bytes]:
    """The larger half of each group's inputs, so that hard-coding what was shown earns nothing.

    If that half has a single answer, a default would pass it, so the whole group stays secret.
    """
    groups: dict[str, dict[bytes, bytes]] = {}
    for case in hidden:
        groups.setdefault(case.group, {})[case.script] = case.expected
    secret: set[bytes] = set()
    for answers in groups.values():
        larger = sorted(answers, key=lambda script: (len(script), script))[len(answers) // 2 :]
        secret.update(larger if len({answers[script] for script in larger}) > 1 else answers)
    return secret


def _behaviour(surveyed: Sequence[CheckedCase], symptoms: str) -> str:
    failures = [one for one in surveyed if one.failure]
    return fingerprint(failures[:_ENOUGH_ALIKE]) if failures else symptoms


def _distinct(checked_cases: Sequence[CheckedCase]) -> list[CheckedCase]:
    return list({checked.case.script: checked for checked in checked_cases}.values())


def _traceback(judged: JudgedPart, error: ErrorInfo) -> tuple[SourceLine, ...]:
    program, steps = judged.run.runner.program, []
    sources = {filename_of(name): text for name, text in program.helpers.items()}
    sources[program.filename] = program.main or program.source
    # A comprehension has a frame of its own, on the line of the frame before.
    for file, number, function in (
        next(same) for _, same in groupby(error.frames, lambda one: one[:2])
    ):
        line = "".join(sources.get(file, "").split("\n")[number - 1 : number])
        text, column = line.strip()[:_MAX_LINE], error.column - (len(line) - len(line.lstrip()))
        is_own = file == program.filename
        place = judged.submission.place(number) if is_own else f"{file}, line {number}"
        function = "" if function.startswith("<") else function
        column = column if 0 < column <= len(text) + 1 else 0
        steps.append(SourceLine(place, function, text, column))
    return tuple(steps)
