"""The one judging function that every command calls."""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Self

from judge.base.errors import JudgeError, SandboxUnavailableError
from judge.checking.checks import Checks, changes_to
from judge.checking.endings import failure_of
from judge.checking.loop import Trial
from judge.grading.scoring import case_results, score_groups
from judge.grading.selection import PartRun, best_part
from judge.model.case import Case, CheckedCase
from judge.model.observation import Ending, Observation, Program
from judge.model.problem import Problem
from judge.model.result import Result, Verdict
from judge.model.submission import Submission
from judge.sandbox.runner import Runner
from judge.sandbox.sandbox import Sandbox
from judge.suite.build import load_suite
from judge.values.codec import encode

if TYPE_CHECKING:
    from judge.explain.explainer import Explainer
    from judge.inputs.confined_code import ConfinedCode
    from judge.inputs.domain import Domain
    from judge.suite.reference import Reference

_OWN_ANSWER_BYTES = 1 << 16


class Grader:
    """Judges submissions to one problem. What only a failure needs is loaded at the first."""

    def __init__(
        self, problem: Problem, sandbox: Sandbox, seed: int = 0, practice: list[Case] | None = None
    ) -> None:
        self._practice = practice
        self.problem, self.sandbox, self.seed = problem, sandbox, seed
        self.checks = Checks(problem, sandbox)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.rest()
        if "problem_code" in vars(self):
            self.problem_code.close()

    def rest(self) -> None:
        """Ends the processes that are quick to start again."""
        self.checks.close()
        if "reference" in vars(self):
            self.reference.runner.restart()

    @cached_property
    def cases(self) -> list[Case]:
        return load_suite(self)

    @cached_property
    def problem_code(self) -> "ConfinedCode":
        from judge.inputs.confined_code import ConfinedCode

        return ConfinedCode(self.problem, self.sandbox)

    @cached_property
    def domain(self) -> "Domain":
        from judge.inputs.domain import Domain

        return Domain(self.problem, self.problem_code)

    @cached_property
    def reference(self) -> "Reference":
        from judge.suite.reference import Reference

        return Reference(self.checks, self.sandbox)

    @cached_property
    def explainer(self) -> "Explainer":
        self.problem_code.warm_up()
        from judge.explain.explainer import Explainer

        return Explainer(
            self.checks, self.reference, self.domain, self.sandbox, self.cases, self._practice
        )

    def runner(self, program: Program) -> Runner:
        return Runner(self.sandbox, program, self.problem.limits)

    def program_of(self, submission: Submission) -> Program:
        """The part of a submission that does best on the examples."""
        examples = [case for case in self.cases if case.visible] or self.cases[:1]
        return best_part(self.checks, self.sandbox, submission, examples).runner.program

    def attempts(self, program: Program) -> list[CheckedCase]:
        """The attempts up to the first failure, where only the verdict matters."""
        with self.runner(program) as runner:
            return Trial(self.checks, runner).attempts(self.cases, to_first_failure=True)

    def judge(self, submission: Submission, *, visible_only: bool = False) -> Result:
        try:
            cases = [case for case in self.cases if case.visible] if visible_only else self.cases
            return self._judge(submission, cases)
        except SandboxUnavailableError:
            raise
        except JudgeError as error:
            return self._result(submission, Verdict.JE, None)._replace(reason=str(error))

    def try_call(self, submission: Submission, arguments: bytes) -> Result:
        """Shows what one call does. AC means only that it returned: the reference is not asked."""
        if submission.unusable:
            return self._judge(submission, [])
        problem, case = self.problem, Case(arguments, encode(None), None, {}, visible=True)
        # No hidden case decides which part is run, since the student sees all that it does.
        examples = [one for one in self.cases if one.visible] or [case]
        tried = best_part(self.checks, self.sandbox, submission, examples)
        with tried.runner.fresh() as runner:
            observation = runner.call(
                arguments, answer_bytes=_OWN_ANSWER_BYTES, send_arguments=True
            )
        observation = self.checks.screen.vetted(case, observation)
        failure, notes = None, []
        if observation.ending is Ending.OVERSIZED:
            notes.append("The result is too large to show.")
        elif observation.ending is not Ending.RETURNED:
            failure = failure_of(observation, problem.function, problem.limits)
        elif observation.changed_arguments:
            notes += self._changes(arguments, observation)
        attempt = CheckedCase(case, observation, failure)
        result = self._result(submission, attempt.verdict, 0)._replace(notes=(*notes, *tried.notes))
        return self.explainer.describe(result, submission, tried, attempt)

    def _changes(self, arguments: bytes, observation: Observation) -> list[str]:
        from judge.values.display import show

        with suppress(ValueError, RecursionError):
            changes = changes_to(arguments, observation).items()
            return [f"{self.problem.parameter(at)} is now {show(new)}" for at, new in changes]
        return []

    def _judge(self, submission: Submission, cases: list[Case]) -> Result:
        if submission.unusable:
            result = self._result(submission, Verdict.CE, 0)
            return result._replace(reason=submission.unusable, mistake="The upload cannot be used.")
        tried = best_part(self.checks, self.sandbox, submission, cases)
        failures, outcomes = tried.failures, case_results(self.cases, tried.attempts)
        score, groups = score_groups(self.problem.weights, outcomes)
        verdict = failures[0].verdict if failures else Verdict.AC
        result = self._result(submission, verdict, score)._replace(
            groups=groups, cases=outcomes, notes=self._notes(tried)
        )
        if not failures:
            return result
        try:
            return self.explainer.explain(result, submission, tried)
        except Exception:  # Whatever an odd result does to its explanation, the verdict stands.
            first = failures[0]
            reason, is_hidden = (
                first.failure.reason if first.failure else "",
                not first.case.visible,
            )
            return result._replace(reason=reason, from_hidden_case=is_hidden)

    def _result(self, submission: Submission, verdict: Verdict, score: float | None) -> Result:
        problem, sandbox = self.problem, self.sandbox
        return Result(
            problem.name,
            submission.filename,
            verdict,
            score,
            self.seed,
            sandbox.layers,
            problem.limits.seconds * 1000,
            sandbox.confined,
        )

    def _notes(self, tried: PartRun) -> tuple[str, ...]:
        notes, (trial, attempts, _) = tried.notes, tried
        changed = any(
            attempt.observation.changed_arguments is not None and not attempt.case.after
            for attempt in attempts
        )
        if changed and not self.problem.spec.get("arguments_unchanged"):
            notes.append(
                "Your function changes its arguments. That costs nothing here, "
                "but would surprise a caller: work on a copy."
            )
        if trial.slowed_by_prints:
            notes.append("Printing made a call too slow, so it was timed again without its prints.")
        if trial.gave_up:
            notes.append("After repeated time-outs or crashes, the other cases were not run.")
        return tuple(notes)
