"""Looks at the cases themselves: for repeats, and answers that are compared in the wrong way."""

from collections.abc import Iterator

from judge.authoring.verify.findings import Finding
from judge.grading.grader import Grader
from judge.model.problem import Problem
from judge.model.script import arguments_of
from judge.values.codec import encode
from judge.values.places import parts_of


def check_answers(grader: Grader) -> Iterator[Finding]:
    rules, cases = grader.problem.rules, grader.cases
    if all(case.expected[-1].value == encode(None) and not case.in_place for case in cases):
        step = "Return the answer, or name the argument that is changed under `in_place`."
        yield Finding("weakness", "Every answer is None, so an empty function passes.", step)
    exact = not rules.checker and not rules.states_tolerance
    small = (case for case in cases if case.is_small)
    if exact and any(
        _fractions(case.expected[-1].returned) - _fractions(arguments_of(case.script))
        for case in small
    ):
        message = "Computed floats are compared exactly, so another order of arithmetic may fail."
        yield Finding("warning", message, "Add `compare: {tolerance: 1e-9}`.")


def check_duplicates(problem: Problem) -> Iterator[Finding]:
    first: dict[bytes, str] = {}
    repeats = [
        f"{problem.path}:{case.line}: `{case.name}` repeats `{first[case.script]}`"
        for case in problem.cases
        if first.setdefault(case.script, case.name) != case.name
    ]
    if repeats:
        yield Finding("warning", "Some cases are duplicates.", "Remove them.", tuple(repeats))


def _fractions(value: object) -> set[float]:
    return {part for _, part in parts_of(value) if type(part) is float and part % 1 > 0}
