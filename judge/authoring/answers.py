"""Looks at the right answers for signs that they are compared in the wrong way."""

from collections.abc import Iterator

from judge.authoring.findings import Finding
from judge.cases.places import parts_of
from judge.judging.grader import Grader
from judge.judging.records import SMALL_CASE_BYTES
from judge.values.codec import decode, encode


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


def _fractions(packed: bytes) -> set[float]:
    return {part for _, part in parts_of(decode(packed)) if type(part) is float and part % 1 > 0}
