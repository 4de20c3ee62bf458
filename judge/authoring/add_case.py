"""Makes a new case from a call, or from a submission that it should catch."""

from judge.authoring.breaking_input import BreakingInputSearch
from judge.base.errors import InputError
from judge.grading.grader import Grader
from judge.model import Case, CheckedCase, StoredCase, Submission
from judge.problem.signature import read_call
from judge.values.codec import decode


def case_from_call(grader: Grader, call: str, raises: str | None) -> Case:
    problem = grader.problem
    try:
        packed = read_call(problem, call)
    except ValueError as error:
        raise InputError(f"{call[:80]}: {error}") from None
    if not raises and (complaint := grader.reference.domain.complaint(decode(packed))):
        raise InputError(f"{problem.path} does not allow this case: {complaint}")
    return grader.reference.stored_case(StoredCase(problem.script_for(packed), call, raises=raises))


def breaking_case(grader: Grader, wrong: Submission) -> CheckedCase | None:
    if wrong.unusable:
        raise InputError(wrong.unusable)
    program = grader.program_of(wrong)
    checked = BreakingInputSearch(grader).smallest_failure(program)
    if checked and checked.failure and checked.observation.at_import:
        raise InputError(f"{wrong.path}: this fails before any call: {checked.failure.reason}")
    return checked
