"""What Run shows: a submission on each visible case, or on the student's own input."""

from contextlib import suppress

from judge.explain.transcript import transcript
from judge.grading.grader import Grader
from judge.grading.own_input import try_own_input
from judge.grading.parts import Parts
from judge.grading.selection import best_part
from judge.model import CheckedCase, Ending, ExampleRun, Problem, Result, Submission

_MAX_EXAMPLES = 20


def try_code(grader: Grader, submission: Submission, own_script: bytes | None) -> Result:
    if submission.unusable:
        return grader.judge(submission)
    result = (
        try_own_input(grader, submission, own_script)
        if own_script
        else _try_examples(grader, submission)
    )
    is_loaded = result.counterexample is not None or result.accepted
    return result._replace(
        printed_outside=_printed_outside(grader, submission) if is_loaded else ""
    )


def _try_examples(grader: Grader, submission: Submission) -> Result:
    """The verdict on the visible cases, with each one's value and prints."""
    result = grader.judge(submission, visible_only=True)
    cases = [case for case in grader.cases if case.visible]
    if not result.cases or (result.counterexample is None and not result.accepted) or not cases:
        return result
    # One that was too slow would only be too slow again, and the result already tells of it.
    slow = {case.name for case in result.cases if case.verdict in ("TLE", "OLE")}
    cases = [
        case
        for case in cases
        if case.name not in slow and not (slow and _not_run(result, case.name))
    ]
    part = best_part(grader.checks, submission, cases[:1])
    with part.run.runner.fresh() as runner:
        runs = [
            _shown(grader.problem, grader.checks.run(runner, one)) for one in cases[:_MAX_EXAMPLES]
        ]
    return result._replace(examples=tuple(runs))


def _not_run(result: Result, name: str) -> bool:
    return any(case.name == name and case.verdict is None for case in result.cases)


def _printed_outside(grader: Grader, submission: Submission) -> str:
    """What the file's top level prints, including the statements that judging passes over."""
    if "print" not in submission.source or not grader.problem.rules.runs_steps:
        return ""
    program = grader.problem.program(submission.source, submission.filename)
    return grader.checks.runner(
        Parts(grader.problem, submission, program).whole
    ).printed_by_loading()


def _shown(problem: Problem, checked: CheckedCase) -> ExampleRun:
    case, observation, failure = checked
    lines = [case.name]
    with suppress(ValueError, RecursionError):
        steps = observation.steps if observation.ending is Ending.FINISHED else []
        if not case.test:
            lines = transcript(problem, case.script, [one._replace(output=b"") for one in steps])
    return ExampleRun(
        case.name, "\n".join(lines), observation.printed, failure.reason if failure else ""
    )
