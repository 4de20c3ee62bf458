"""Asks the reference for the answers that an author left out of the visible cases."""

from contextlib import suppress
from typing import TYPE_CHECKING

from judge.base.errors import JudgeError, ProblemCodeError
from judge.model.problem import Problem, StoredCase
from judge.values.codec import decode

if TYPE_CHECKING:
    from judge.grading.grader import Grader


def with_answered_examples(problem: Problem) -> Problem:
    """If the reference cannot run here, those examples stay without an answer."""
    if not any(_is_unanswered(problem, case) for case in problem.stored):
        return problem
    from judge.grading.grader import Grader
    from judge.sandbox.sandbox import Sandbox

    with suppress(JudgeError), Sandbox() as sandbox, Grader(problem, sandbox) as grader:
        return problem._replace(stored=tuple(_answered(grader, case) for case in problem.stored))
    return problem


def _answered(grader: "Grader", case: StoredCase) -> StoredCase:
    if not _is_unanswered(grader.problem, case):
        return case
    try:
        right = grader.reference.stored_case(case)
    except ProblemCodeError:
        return case
    after = {at: decode(value) for at, value in right.after.items()}
    case = case._replace(raises=right.raises, after=after | case.after)
    if case.expect is None and not case.raises:
        return case._replace(expect=right.expected, typed=True)
    return case


def _is_unanswered(problem: Problem, case: StoredCase) -> bool:
    lacks_changes = len(case.after) < len(problem.spec.get("in_place", []))
    return case.visible and not case.raises and (case.expect is None or lacks_changes)
