"""Decides which part of a submission is judged, so that its scratch work never costs a point.

The statements that the function needs are judged first. If that is not accepted, all of the text
gets its turn, since a statement can matter in ways that reading does not show. The better counts.
"""

import re
from collections.abc import Sequence
from functools import partial

from judge.checking.checks import Checks
from judge.checking.loop import JudgedPart, SuiteRun
from judge.grading.scoring import case_results, score_groups, weights_of
from judge.model import Case, CheckedCase, Ending, Program, Submission, Verdict

_CONSTANT = r"\w+ = [-\d.e_]+$"
_TOP_LEVEL_CODE = re.compile(
    rf"^(?!(?:def|class|import|from)\s|if __name__ ==|[@#)\]\s]|{_CONSTANT}).|^import .*;",
    re.MULTILINE,
)
_IMPORT = re.compile(r"\n(?:import|from) ")
_NAME_ERRORS = ("NameError", "AttributeError")


def best_part(checks: Checks, submission: Submission, cases: Sequence[Case]) -> JudgedPart:
    problem = checks.problem
    program = problem.program(submission.source, submission.filename)
    own = {name: text for name, text in submission.modules if name not in program.helpers}
    program = program._replace(helpers=program.helpers | own, own_helpers=tuple(own))

    def run(part: Program) -> SuiteRun:
        return SuiteRun(checks, checks.runner(part)).run(cases)

    def rank(one: SuiteRun) -> tuple[float, int]:
        return score_groups(weights_of(problem, cases), case_results(cases, one.checked))[
            0
        ], one.passes

    if not problem.rules.runs_steps:  # A program is run whole, or it is not that program.
        return JudgedPart(submission, run(program))
    if all(map(_only_defines, [submission.source, *own.values()])):
        best = run(program)
        if not any(
            one.error.name in _NAME_ERRORS or _may_be_scratch_work(one) for one in best.failures
        ):
            return JudgedPart(submission, best)
    from judge.grading.parts import Parts

    parts = Parts(problem, submission, program)
    # Any statement may change a variable, so there the whole text comes first.
    first, second = parts.needed, parts.whole
    if problem.rules.reads_variables or not program.names:
        first, second = second, first
    best = run(first)
    if any(map(_may_be_scratch_work, best.failures)) and parts.bare != parts.needed:
        best = max(best, run(parts.bare), key=rank)
    if best.failures and second != first:
        # Unless it passes a case that was failed, it cannot score more.
        failed = [one.case for one in best.failures][: 1 if best.gave_up else None]
        other = checks.runner(second)
        if SuiteRun(checks, other).run(failed).passes:
            best = max(best, SuiteRun(checks, other.fresh()).run(cases), key=rank)
    program, passed_over = best.runner.program, best.runner.loader.passed_over
    hint = partial(parts.missing_name_hint, passed_over=passed_over)
    judged = JudgedPart(submission, best, parts.notes(program, passed_over), hint)
    if best.passes or not cases:
        return judged
    # Passing over a statement has earned nothing, so what was wrong with it is the verdict.
    if text := parts.with_syntax_errors:
        as_typed = run(text)
        if as_typed.passes or as_typed.checked[0].verdict is Verdict.CE:
            return JudgedPart(submission, as_typed)
    for _, _, observation in passed_over:
        if observation.ending is not Ending.RAISED:
            best.checked = [checks.check(cases[0], observation)]
            return JudgedPart(submission, best)
    return judged


def _may_be_scratch_work(failed: CheckedCase) -> bool:
    """Whether loading failed, or a function's name was given to a value, as in `dist = 2 * x`."""
    return failed.observation.at_import or failed.error.message.endswith("object is not callable")


def _only_defines(source: str) -> bool:
    """A quick look for the usual file, which has nothing to leave out. It may say no wrongly."""
    after_docstring = source.find('"""', 3) + 3 if source.startswith('"""') else 0
    start = 0 if source.startswith("def ") else source.find("\ndef ")
    imports_late = start >= 0 and _IMPORT.search(source, start)
    return not imports_late and not _TOP_LEVEL_CODE.search(source[after_docstring:])
