"""Shows a student what their code does on an input of their own. The reference is not asked."""

from contextlib import suppress

from judge.checking.channels import changes_to
from judge.grading.grader import Grader
from judge.grading.selection import best_part
from judge.model.case import Case, CheckedCase
from judge.model.observation import Channels, Ending, packed_channels
from judge.model.result import Result
from judge.model.script import call_script, steps_of
from judge.model.submission import Submission
from judge.values.codec import encode
from judge.values.display import show

_ANSWER_BYTES = 1 << 16


def try_own_input(grader: Grader, submission: Submission, arguments: bytes) -> Result:
    """AC means only that the call returned."""
    if submission.unusable:
        return grader.judge(submission)
    problem, checks = grader.problem, grader.checks
    script = call_script(problem.function, arguments, watch_arguments=True)
    case = Case(script, packed_channels([Channels(encode(None))]), visible=True)
    # No hidden case decides which part is run, since the student sees all that it does.
    part = best_part(checks, submission, [one for one in grader.cases if one.visible] or [case])
    with part.run.runner.fresh() as runner:
        observation = runner.run(script, answer_bytes=_ANSWER_BYTES + len(script))
    observation = checks.size_guard.vetted(case, observation)
    failure, notes = None, []
    if observation.ending is Ending.OVERSIZED:
        notes.append("The result is too large to show.")
    elif not observation.last.value:
        failure = checks.stopped(observation)
    else:
        with suppress(ValueError, RecursionError):
            changes = changes_to(steps_of(script)[0], observation.last).items()
            notes += [f"{problem.parameter(at)} is now {show(new)}" for at, new in changes]
    checked = CheckedCase(case, observation, failure)
    result = grader.blank_result(submission, checked.verdict, 0)
    result = result._replace(notes=(*notes, *part.notes))
    return grader.explainer.describe(result, part, checked)
