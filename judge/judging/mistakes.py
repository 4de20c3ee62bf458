"""Recognises a named mistake by behaviour: the same wrong results on the same cases."""

from collections.abc import Sequence

from judge.judging.examiner import Examiner
from judge.judging.records import Attempt, Case
from judge.sandbox.runner import Runner
from judge.sandbox.sandbox import Sandbox

_LIKENESS = 0.7  # The share of the cases that either fails on which both do the same.
_FIRST_LOOK = 8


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
        best_hint, best_likeness = None, 0.0
        for hint, runner in self._named:
            with runner:
                likely = self._likeness(runner, sample) >= _LIKENESS / 2
                likeness = self._likeness(runner, attempts) if likely else 0.0
            if likeness >= _LIKENESS and likeness > best_likeness:
                best_hint, best_likeness = hint, likeness
            if likeness == 1:
                break
        return best_hint

    def _likeness(self, runner: Runner, attempts: Sequence[Attempt]) -> float:
        same = telling = 0
        for attempt in attempts:
            theirs = self._attempt(runner, attempt.case)
            if attempt.flaw or theirs.flaw:
                alike = self._examiner.alike(theirs, attempt)
                if theirs.outcome.cut_off and not alike:
                    return 0.0  # Every further case might cost the whole time limit.
                same += alike
                telling += 1
        return same / telling

    def _attempt(self, runner: Runner, case: Case) -> Attempt:
        if (runner, case.arguments) not in self._remembered:
            self._remembered[runner, case.arguments] = self._examiner.attempt(runner, case)
        return self._remembered[runner, case.arguments]
