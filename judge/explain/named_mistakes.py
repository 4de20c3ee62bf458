"""Recognises a named mistake by behaviour: the same wrong results on the same cases."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from judge.base import cache
from judge.base.channels import Channel
from judge.checking.checks import Checks
from judge.model import Case, CheckedCase, Rules
from judge.sandbox.runner import Runner
from judge.values.codec import UnreadableError, encode
from judge.values.compare import compare
from judge.values.display import show

_LIKENESS = 0.7  # The share of the cases that either fails on which both do the same.
_NEAR = 0.8
_FIRST_LOOK = 8
_ENOUGH_BYTES = 4096
_FLOAT = encode(0.0)[:1]
_DECIMAL = re.compile(r"\d+\.\d+")


def fingerprint(failures: Sequence[CheckedCase]) -> str:
    """The same for programs that fail the same cases in the same way."""
    return cache.digest(*(part for checked in failures for part in _behaviour(checked)))[:16]


def _behaviour(checked: CheckedCase) -> tuple[bytes | str, ...]:
    value: bytes | str = checked.got.value
    if _FLOAT in checked.got.value:  # Two ways to the same wrong number round differently.
        with suppress(UnreadableError):
            value = _DECIMAL.sub(lambda found: f"{float(found[0]):.3g}", show(checked.got.returned))
    ending = checked.observation.ending.value
    others = _printed(checked), checked.got.files, str(checked.failure and checked.failure.step)
    return checked.case.script[:_ENOUGH_BYTES], ending, checked.error.name, value, *others


def _printed(checked: CheckedCase) -> str:
    is_about_output = checked.failure and checked.failure.channel is Channel.OUTPUT
    return checked.got.printed.text(prompts=False) if is_about_output else ""


def _alike(rules: Rules, first: CheckedCase, second: CheckedCase) -> bool:
    """Whether two programs did the same thing on one case."""
    ours, theirs = first.got, second.got
    # A value is missing where it was too large to keep, or could not be sent.
    if not first.fails_like(second) or bool(ours.value) != bool(theirs.value):
        return False
    if first.failure and not (
        ours.value or ours.exception or ours.output or first.observation.cut_off
    ):
        return False  # Too large to keep, so nothing is known of it.
    if first.failure and second.failure and first.failure.step != second.failure.step:
        return False
    if first.failure and first.failure.channel in (Channel.OUTPUT, Channel.FILES):
        return first.failure == second.failure
    if ours.value == theirs.value:
        return not first.case.in_place or ours.arguments == theirs.arguments
    if rules.checker:
        return first.failure == second.failure
    with suppress(UnreadableError, RecursionError):
        return not compare(ours.returned, theirs.returned, rules.compare)
    return False


class _Likeness(NamedTuple):
    overall: float = 0.0
    exact: float = 0.0  # Counted again in a contest: many mistakes fail on the same cases.


class NamedMistakes:
    """A problem's `mistakes`, each run on demand to see whether a submission behaves like it."""

    def __init__(self, checks: Checks) -> None:
        self._checks, problem = checks, checks.problem
        self._named = [
            (hint, checks.runner(problem.author_program(file)))
            for file, hint in problem.teaching.mistakes
        ]
        self._remembered: dict[tuple[Runner, bytes], CheckedCase] = {}

    def hint_for(self, evidence: Sequence[CheckedCase]) -> str | None:
        failures = [checked for checked in evidence if checked.failure]
        sample = failures[:: -(-len(failures) // _FIRST_LOOK)]
        selective = 2 * len(failures) < len(evidence)
        best_hint, best = None, _Likeness()
        for hint, runner in self._named:
            with runner:
                likely = self._likeness(runner, sample, selective).overall >= _LIKENESS / 2
                likeness = self._likeness(runner, evidence, selective) if likely else _Likeness()
            if likeness.overall + likeness.exact > best.overall + best.exact:
                best_hint, best = hint, likeness
            if likeness.exact == 1:
                break
        # No hint is better than one for a mistake that another is more like.
        return best_hint if best.overall >= _LIKENESS else None

    def _likeness(
        self, runner: Runner, evidence: Sequence[CheckedCase], selective: bool
    ) -> _Likeness:
        same = near = telling = 0
        for checked in evidence:
            theirs = self._run(runner, checked.case)
            if not (checked.failure or theirs.failure):
                continue
            telling += 1
            if _alike(self._checks.problem.rules, theirs, checked):
                same += 1
            elif theirs.observation.cut_off:
                return _Likeness()  # Every further case might cost the whole time limit.
            elif selective and theirs.fails_like(checked) and _FLOAT in checked.got.value:
                near += 1  # Another epsilon gives other numbers, but on the same few cases.
        return _Likeness((same + _NEAR * near) / telling, same / telling)

    def _run(self, runner: Runner, case: Case) -> CheckedCase:
        if (runner, case.script) not in self._remembered:
            self._remembered[runner, case.script] = self._checks.run(runner, case)
        return self._remembered[runner, case.script]
