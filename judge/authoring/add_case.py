"""Makes a new case from a call, or from a submission that it should catch."""

from judge.authoring.breaking_input import BreakingInputSearch
from judge.base.errors import InputError
from judge.grading.grader import Grader
from judge.model.case import Case, CheckedCase
from judge.model.problem import StoredCase
from judge.model.submission import Submission
from judge.problem.calls import read_call
from judge.values.codec import decode


def case_from_call(grader: Grader, call: str, raises: str | None) -> Case:
    problem = grader.problem
    try:
        packed = read_call(problem, call)
    except ValueError as error:
        raise InputError(f"{call[:80]}: {error}") from None
    if not raises and (complaint := grader.domain.complaint(decode(packed))):
        raise InputError(f"{problem.path} does not allow this case: {complaint}")
    return grader.reference.stored_case(
        StoredCase(call, "", False, 1, packed, None, True, raises, {})
    )


def breaking_attempt(grader: Grader, wrong: Submission) -> CheckedCase | None:
    if wrong.unusable:
        raise InputError(wrong.unusable)
    program = grader.program_of(wrong)
    attempt = BreakingInputSearch(grader).smallest_failure(program)
    if attempt and attempt.failure and attempt.observation.at_import:
        raise InputError(f"{wrong.path}: this fails before any call: {attempt.failure.reason}")
    return attempt
