"""Asks the reference for the answers that an author left out of the visible cases."""

from contextlib import suppress
from typing import TYPE_CHECKING

from judge.errors import JudgeError, ProblemCodeError
from judge.problem.model import Problem, StoredCase
from judge.values.codec import decode

if TYPE_CHECKING:
    from judge.judging.grader import Grader


def with_answered_examples(problem: Problem) -> Problem:
    """If the reference cannot run here, those examples stay without an answer."""
    if not any(map(_is_unanswered, problem.stored)):
        return problem
    from judge.judging.grader import Grader
    from judge.sandbox.sandbox import Sandbox

    with suppress(JudgeError), Sandbox() as sandbox, Grader(problem, sandbox) as grader:
        return problem._replace(stored=tuple(_answered(grader, case) for case in problem.stored))
    return problem


def _answered(grader: "Grader", case: StoredCase) -> StoredCase:
    if not _is_unanswered(case):
        return case
    try:
        right = grader.oracle.stored_case(case)
    except ProblemCodeError:
        return case
    after = {at: decode(value) for at, value in right.after.items()}
    expect = None if right.raises or after else right.expected
    return case._replace(expect=expect, typed=True, raises=right.raises, after=after)


def _is_unanswered(case: StoredCase) -> bool:
    return case.visible and case.expect is None and not (case.raises or case.after)
