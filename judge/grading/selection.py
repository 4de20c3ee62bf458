"""Decides which part of a submission is judged, so that its scratch work never costs a point.

The statements that the function needs are judged first. If that is not accepted, all of the text
gets its turn, since a statement can matter in ways that reading does not show. The better counts.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from judge.checking.checks import Checks
from judge.checking.endings import failure_of
from judge.checking.loop import Trial
from judge.grading.programs import only_defines, program_for
from judge.grading.scoring import case_results, score_groups
from judge.model.case import Case, CheckedCase
from judge.model.observation import Ending, ErrorInfo
from judge.model.result import Verdict
from judge.model.submission import Submission
from judge.sandbox.runner import Runner
from judge.sandbox.sandbox import Sandbox

if TYPE_CHECKING:
    from judge.grading.parts import Parts

_NAME_ERRORS = ("NameError", "AttributeError")


class PartRun(NamedTuple):
    """One part of a submission, and its attempts at some cases."""

    trial: Trial
    attempts: list[CheckedCase]
    parts: "Parts | None"  # None if the text was run as it is.

    @property
    def runner(self) -> Runner:
        return self.trial.runner

    @property
    def failures(self) -> list[CheckedCase]:
        return [attempt for attempt in self.attempts if attempt.failure]

    @property
    def passes(self) -> int:
        return len(self.attempts) - len(self.failures)

    @property
    def notes(self) -> list[str]:
        """On the statements that were passed over."""
        runner = self.runner
        return self.parts.notes(runner.program, runner.loader.passed_over) if self.parts else []

    def missing_name_hint(self, error: ErrorInfo) -> str | None:
        passed_over = self.runner.loader.passed_over
        return self.parts.missing_name_hint(error, passed_over) if self.parts else None


def best_part(
    checks: Checks, sandbox: Sandbox, submission: Submission, cases: Sequence[Case]
) -> PartRun:
    problem = checks.problem

    def run(runner: Runner, chosen: Sequence[Case], parts: "Parts | None") -> PartRun:
        with runner:
            trial = Trial(checks, runner)
            return PartRun(trial, trial.attempts(chosen), parts)

    def rank(tried: PartRun) -> tuple[float, int]:
        return score_groups(problem.weights, case_results(cases, tried.attempts))[0], tried.passes

    if only_defines(submission):
        tried = run(Runner(sandbox, program_for(problem, submission), problem.limits), cases, None)
        misses_a_name = any(one.observation.error.name in _NAME_ERRORS for one in tried.failures)
        if not misses_a_name and not any(map(_may_be_scratch_work, tried.failures)):
            return tried
    from judge.grading.parts import Parts

    parts = Parts(problem, submission)
    best = run(Runner(sandbox, parts.needed, problem.limits), cases, parts)
    if any(map(_may_be_scratch_work, best.failures)) and parts.bare != parts.needed:
        best = max(best, run(Runner(sandbox, parts.bare, problem.limits), cases, parts), key=rank)
    if best.failures and parts.whole != parts.needed:
        # Unless it passes a case that was failed, it cannot score more.
        failed = [attempt.case for attempt in best.failures][: 1 if best.trial.gave_up else None]
        whole = Runner(sandbox, parts.whole, problem.limits)
        if run(whole, failed, parts).passes:
            best = max(best, run(whole.fresh(), cases, parts), key=rank)
    if best.passes or not cases:
        return best
    # Passing over a statement has earned nothing, so what was wrong with it is the verdict.
    if text := parts.with_syntax_errors:
        tried = run(Runner(sandbox, text, problem.limits), cases, None)
        if tried.passes or tried.attempts[0].verdict is Verdict.CE:
            return tried
    for _, _, observation in best.runner.loader.passed_over:
        if observation.ending is not Ending.RAISED:
            failure = failure_of(observation, problem.function, problem.limits)
            return PartRun(best.trial, [CheckedCase(cases[0], observation, failure)], None)
    return best


def _may_be_scratch_work(failure: CheckedCase) -> bool:
    """Whether loading failed, or a function's name was given to a value, as in `dist = 2 * x`."""
    observation = failure.observation
    return observation.at_import or observation.error.message.endswith("object is not callable")
