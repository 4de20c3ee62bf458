"""Makes a new case from a call, or from a submission that it should catch."""

from judge.authoring.breaking_input import BreakingInputSearch
from judge.base.errors import InputError
from judge.grading.grader import Grader
from judge.inputs.forms import domain_for
from judge.model import Case, CheckedCase, StoredCase, Submission, arguments_of
from judge.problem.typed_input import read_input


def case_from_call(grader: Grader, call: str, raises: str | None) -> Case:
    problem = grader.problem
    try:
        script = read_input(
            problem, with_line_breaks(call) if not problem.rules.runs_steps else call
        )
    except ValueError as error:
        raise InputError(f"{call[:80]}: {error}") from None
    domain = None if raises else domain_for(problem, grader.reference.domain, script)
    if complaint := domain and domain.complaint(arguments_of(script)):
        raise InputError(f"{problem.path} does not allow this case: {complaint}")
    return grader.reference.stored_case(StoredCase(script, call, raises=raises))


def with_line_breaks(text: str) -> str:
    """A shell passes `\\n` on as two characters."""
    return text if "\n" in text else text.replace("\\n", "\n")


def breaking_case(grader: Grader, wrong: Submission) -> CheckedCase | None:
    if wrong.unusable:
        raise InputError(wrong.unusable)
    program = grader.program_of(wrong)
    checked = BreakingInputSearch(grader).smallest_failure(program)
    if checked and checked.failure and checked.observation.at_import:
        raise InputError(f"{wrong.path}: this fails before any call: {checked.failure.reason}")
    return checked
