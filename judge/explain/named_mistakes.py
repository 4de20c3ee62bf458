"""Recognises a named mistake by behaviour: the same wrong results on the same cases."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from judge.base import cache
from judge.checking.checks import Checks
from judge.model.case import Case, CheckedCase
from judge.sandbox.runner import Runner
from judge.sandbox.sandbox import Sandbox
from judge.values.codec import UnreadableError, decode, encode
from judge.values.display import show

_LIKENESS = 0.7  # The share of the cases that either fails on which both do the same.
_NEAR = 0.8
_FIRST_LOOK = 8
_ENOUGH_BYTES = 4096
_FLOAT = encode(0.0)[:1]
_DECIMAL = re.compile(r"\d+\.\d+")


def fingerprint(failures: Sequence[CheckedCase]) -> str:
    """The same for programs that fail the same cases in the same way."""
    return cache.digest(*(part for attempt in failures for part in _behaviour(attempt)))[:16]


def _behaviour(attempt: CheckedCase) -> tuple[bytes | str, ...]:
    observation = attempt.observation
    value: bytes | str = observation.value
    if _FLOAT in observation.value:  # Two ways to the same wrong number round differently.
        with suppress(UnreadableError):
            value = _DECIMAL.sub(
                lambda found: f"{float(found[0]):.3g}", show(decode(observation.value))
            )
    return (
        attempt.case.arguments[:_ENOUGH_BYTES],
        observation.ending.value,
        observation.error.name,
        value,
    )


class _Likeness(NamedTuple):
    overall: float = 0.0
    exact: float = 0.0  # Counted again in a contest: many mistakes fail on the same cases.


class NamedMistakes:
    def __init__(self, checks: Checks, sandbox: Sandbox) -> None:
        self._checks, problem = checks, checks.problem
        self._named = [
            (entry["hint"], Runner(sandbox, problem.author_program(entry["like"]), problem.limits))
            for entry in problem.spec.get("mistakes", [])
        ]
        self._remembered: dict[tuple[Runner, bytes], CheckedCase] = {}

    def hint_for(self, attempts: Sequence[CheckedCase]) -> str | None:
        failures = [attempt for attempt in attempts if attempt.failure]
        sample = failures[:: -(-len(failures) // _FIRST_LOOK)]
        selective = 2 * len(failures) < len(attempts)
        best_hint, best = None, _Likeness()
        for hint, runner in self._named:
            with runner:
                likely = self._likeness(runner, sample, selective).overall >= _LIKENESS / 2
                likeness = self._likeness(runner, attempts, selective) if likely else _Likeness()
            if likeness.overall + likeness.exact > best.overall + best.exact:
                best_hint, best = hint, likeness
            if likeness.exact == 1:
                break
        # No hint is better than one for a mistake that another is more like.
        return best_hint if best.overall >= _LIKENESS else None

    def _likeness(
        self, runner: Runner, attempts: Sequence[CheckedCase], selective: bool
    ) -> _Likeness:
        same = near = telling = 0
        for attempt in attempts:
            theirs = self._attempt(runner, attempt.case)
            if not (attempt.failure or theirs.failure):
                continue
            telling += 1
            if self._checks.alike(theirs, attempt):
                same += 1
            elif theirs.observation.cut_off:
                return _Likeness()  # Every further case might cost the whole time limit.
            elif selective and theirs.fails_like(attempt) and _FLOAT in attempt.observation.value:
                near += 1  # Another epsilon gives other numbers, but on the same few cases.
        return _Likeness((same + _NEAR * near) / telling, same / telling)

    def _attempt(self, runner: Runner, case: Case) -> CheckedCase:
        if (runner, case.arguments) not in self._remembered:
            self._remembered[runner, case.arguments] = self._checks.attempt(runner, case)
        return self._remembered[runner, case.arguments]
