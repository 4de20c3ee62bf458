"""Looks at the cases themselves: for repeats, and answers that are compared in the wrong way."""

from collections.abc import Iterator

from judge.authoring.verify.findings import Finding
from judge.grading.grader import Grader
from judge.model.case import SMALL_CASE_BYTES
from judge.model.problem import Problem
from judge.values.codec import decode, encode
from judge.values.places import parts_of


def check_answers(grader: Grader) -> Iterator[Finding]:
    spec, cases = grader.problem.spec, grader.cases
    if all(case.expected == encode(None) and not (case.after or case.raises) for case in cases):
        step = "Return the answer, or name the argument that is changed under `in_place`."
        yield Finding("weakness", "Every answer is None, so an empty function passes.", step)
    exact = "checker" not in spec and "tolerance" not in spec.get("compare", {})
    small = (case for case in cases if len(case.arguments) <= SMALL_CASE_BYTES)
    if exact and any(_fractions(case.expected) - _fractions(case.arguments) for case in small):
        message = "Computed floats are compared exactly, so another order of arithmetic may fail."
        yield Finding("warning", message, "Add `compare: {tolerance: 1e-9}`.")


def check_duplicates(problem: Problem) -> Iterator[Finding]:
    first: dict[bytes, str] = {}
    repeats = [
        f"{problem.path}:{case.line}: `{case.name}` repeats `{first[case.arguments]}`"
        for case in problem.stored
        if first.setdefault(case.arguments, case.name) != case.name
    ]
    if repeats:
        yield Finding("warning", "Some cases are duplicates.", "Remove them.", tuple(repeats))


def _fractions(packed: bytes) -> set[float]:
    return {part for _, part in parts_of(decode(packed)) if type(part) is float and part % 1 > 0}
