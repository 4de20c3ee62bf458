"""Shows a student what their code does on an input of their own. The reference is not asked."""

from contextlib import suppress

from judge.base.channels import Channel
from judge.base.errors import ProblemCodeError
from judge.checking.channels import changes_to
from judge.explain.transcript import transcript
from judge.grading.grader import Grader
from judge.grading.selection import best_part
from judge.inputs.forms import domain_for
from judge.model import Verdict, arguments_of
from judge.model.case import Case, CheckedCase
from judge.model.observation import Channels, Ending, packed_channels
from judge.model.result import Result
from judge.model.script import script_of, setup_of, steps_of
from judge.model.submission import Submission
from judge.values.codec import encode
from judge.values.display import show

_ANSWER_BYTES = 1 << 16


def try_own_input(grader: Grader, submission: Submission, script: bytes) -> Result:
    """AC means only that the script ran to its end."""
    problem, checks, steps = grader.problem, grader.checks, steps_of(script)
    if complaint := _outside_the_bounds(grader, script):
        reason = (
            f"Your code was not run, since this problem never gives such an input: {complaint}."
        )
        return grader.blank_result(submission, Verdict.AC, 0)._replace(reason=reason)
    if is_call := problem.is_call(steps):
        steps = [steps[0]._replace(watch=steps[0].watch | Channel.ARGUMENTS)]
        script = script_of(steps, setup_of(script))
    case = Case(script, packed_channels([Channels(encode(None))] * len(steps)), visible=True)
    # No hidden case decides which part is run, since the student sees all that it does.
    part = best_part(checks, submission, [one for one in grader.cases if one.visible] or [case])
    with part.run.runner.fresh() as runner:
        observation = runner.run(script, answer_bytes=_ANSWER_BYTES + len(script))
    observation = checks.size_guard.vetted(case, observation)
    failure, notes = None, []
    if observation.ending is Ending.OVERSIZED:
        notes.append("The result is too large to show.")
    elif observation.ending is not Ending.FINISHED or observation.last.exception:
        failure = checks.stopped(observation)
    elif is_call:
        with suppress(ValueError, RecursionError):
            changes = changes_to(steps[0], observation.last).items()
            notes += [f"{problem.parameter(at)} is now {show(new)}" for at, new in changes]
    checked = CheckedCase(case, observation, failure)
    result = grader.blank_result(submission, checked.verdict, 0)
    result = grader.explainer.describe(result._replace(notes=(*notes, *part.notes)), part, checked)
    if is_call or not result.counterexample:
        return result
    with suppress(ValueError, RecursionError):
        lines = transcript(problem, script, [one._replace(output=b"") for one in observation.steps])
        example = result.counterexample._replace(steps=lines, returned=False)
        result = result._replace(counterexample=example)
    return result


def _outside_the_bounds(grader: Grader, script: bytes) -> str | None:
    """Where a case expects an exception, bad input is part of the problem."""
    problem = grader.problem
    if not problem.rules.may_raise and not any(case.raises for case in problem.cases):
        with suppress(ProblemCodeError):
            domain = domain_for(problem, grader.reference.domain, script)
            return domain.complaint(arguments_of(script)) if domain else None
    return None
