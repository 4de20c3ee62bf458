"""Makes a new case from a call, or from a submission that it should catch."""

from judge.authoring.hunt import Hunt
from judge.errors import InputError
from judge.judging.grader import Grader
from judge.judging.records import Attempt, Case
from judge.problem.calls import read_call
from judge.problem.model import StoredCase
from judge.submission.model import Submission
from judge.values.codec import decode


def case_from_call(grader: Grader, call: str, raises: str | None) -> Case:
    problem = grader.problem
    try:
        packed = read_call(problem, call)
    except ValueError as error:
        raise InputError(f"{call[:80]}: {error}") from None
    if not raises and (complaint := grader.domain.complaint(decode(packed))):
        raise InputError(f"{problem.path} does not allow this case: {complaint}")
    return grader.oracle.stored_case(StoredCase(call, "", False, 1, packed, None, True, raises, {}))


def breaking_attempt(grader: Grader, wrong: Submission) -> Attempt | None:
    if wrong.unusable:
        raise InputError(wrong.unusable)
    program = grader.program_of(wrong)
    attempt = Hunt(grader).smallest_failure(program)
    if attempt and attempt.flaw and attempt.outcome.at_import:
        raise InputError(f"{wrong.path}: this fails before any call: {attempt.flaw.reason}")
    return attempt
