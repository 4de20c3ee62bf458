"""Asks the reference for the answers that an author left out of the visible cases."""

from contextlib import closing, suppress

from judge.base.errors import JudgeError, ProblemCodeError
from judge.checking.channels import arguments_after
from judge.checking.checks import Checks
from judge.model import Problem, StoredCase, steps_of
from judge.sandbox.sandbox import Sandbox
from judge.suite.reference import Reference


def with_answered_examples(problem: Problem) -> Problem:
    """If the reference cannot run here, those examples stay without an answer."""
    if not any(_is_unanswered(problem, case) for case in problem.cases):
        return problem
    with (
        suppress(JudgeError),
        Sandbox() as sandbox,
        closing(Checks(problem, sandbox)) as checks,
        Reference(checks) as reference,
    ):
        cases = [
            _answered(reference, one) if _is_unanswered(problem, one) else one
            for one in problem.cases
        ]
        return problem._replace(cases=tuple(cases))
    return problem


def _answered(reference: Reference, stored: StoredCase) -> StoredCase:
    try:
        case = reference.stored_case(stored)
    except ProblemCodeError:
        return stored
    if reference.checks.problem.environment.has_workspace:
        return stored._replace(script=case.script, answered=case.expected)
    if case.raises:
        return stored._replace(raises=case.raises)
    after = enumerate(arguments_after(steps_of(case.script)[-1], case.steps[-1]))
    changed = {at: new for at, new in after if at in case.in_place}
    stored = stored._replace(after={**changed, **stored.after})
    return stored if stored.expect else stored._replace(expect=case.steps[-1].value, typed=True)


def _is_unanswered(problem: Problem, case: StoredCase) -> bool:
    if problem.environment.has_workspace:
        return case.visible and not case.answered
    lacks_changes = len(case.after) < len(problem.rules.in_place)
    return case.visible and not case.raises and (not case.expect or lacks_changes)
