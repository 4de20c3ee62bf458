"""Recognises a named mistake by behaviour: the same wrong results on the same cases."""

import re
from collections.abc import Sequence
from contextlib import suppress

from judge import cache
from judge.judging.examiner import Examiner
from judge.judging.records import Attempt, Case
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


def fingerprint(failures: Sequence[Attempt]) -> str:
    """The same for programs that fail the same cases in the same way."""
    return cache.digest(*(part for attempt in failures for part in _behaviour(attempt)))[:16]


def _behaviour(attempt: Attempt) -> tuple[bytes | str, ...]:
    outcome = attempt.outcome
    value: bytes | str = outcome.value
    if _FLOAT in outcome.value:  # Two ways to the same wrong number round differently.
        with suppress(UnreadableError):
            value = _DECIMAL.sub(
                lambda found: f"{float(found[0]):.3g}", show(decode(outcome.value))
            )
    return attempt.case.arguments[:_ENOUGH_BYTES], outcome.ending.value, outcome.fault.name, value


class Mistakes:
    def __init__(self, examiner: Examiner, sandbox: Sandbox) -> None:
        self._examiner, problem = examiner, examiner.problem
        self._named = [
            (entry["hint"], Runner(sandbox, problem.author_program(entry["like"]), problem.limits))
            for entry in problem.spec.get("mistakes", [])
        ]
        self._remembered: dict[tuple[Runner, bytes], Attempt] = {}

    def hint_for(self, attempts: Sequence[Attempt]) -> str | None:
        failures = [attempt for attempt in attempts if attempt.flaw]
        sample = failures[:: -(-len(failures) // _FIRST_LOOK)]
        selective = 2 * len(failures) < len(attempts)
        best_hint, best_likeness = None, 0.0
        for hint, runner in self._named:
            with runner:
                likely = self._likeness(runner, sample, selective) >= _LIKENESS / 2
                likeness = self._likeness(runner, attempts, selective) if likely else 0.0
            if likeness >= _LIKENESS and likeness > best_likeness:
                best_hint, best_likeness = hint, likeness
            if likeness == 1:
                break
        return best_hint

    def _likeness(self, runner: Runner, attempts: Sequence[Attempt], selective: bool) -> float:
        same, telling = 0.0, 0
        for attempt in attempts:
            theirs = self._attempt(runner, attempt.case)
            if attempt.flaw or theirs.flaw:
                alike = self._examiner.alike(theirs, attempt)
                if theirs.outcome.cut_off and not alike:
                    return 0.0  # Every further case might cost the whole time limit.
                # With floats, another epsilon gives other numbers, but on the same few cases.
                near = theirs.fails_like(attempt) and _FLOAT in attempt.outcome.value
                same += 1 if alike else _NEAR * (near and selective)
                telling += 1
        return same / telling

    def _attempt(self, runner: Runner, case: Case) -> Attempt:
        if (runner, case.arguments) not in self._remembered:
            self._remembered[runner, case.arguments] = self._examiner.attempt(runner, case)
        return self._remembered[runner, case.arguments]
