"""Asks the reference for the answers that an author left out of the visible cases."""

from contextlib import suppress

from judge.errors import JudgeError
from judge.problem.model import Problem, StoredCase


def with_answered_examples(problem: Problem) -> Problem:
    """If the reference cannot run here, those examples stay without an answer."""
    if not any(map(_is_unanswered, problem.stored)):
        return problem
    from judge.judging.grader import Grader
    from judge.sandbox.sandbox import Sandbox
    from judge.values.codec import decode

    stored = list(problem.stored)
    with suppress(JudgeError), Sandbox() as sandbox, Grader(problem, sandbox) as grader:
        for index, case in enumerate(stored):
            if _is_unanswered(case):
                right = grader.oracle.stored_case(case)
                after = {at: decode(value) for at, value in right.after.items()}
                expect = None if right.raises or after else right.expected
                stored[index] = case._replace(
                    expect=expect, typed=True, raises=right.raises, after=after
                )
    return problem._replace(stored=tuple(stored))


def _is_unanswered(case: StoredCase) -> bool:
    return case.visible and case.expect is None and not (case.raises or case.after)
