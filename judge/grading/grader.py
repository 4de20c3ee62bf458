"""The one judging function that every command calls."""

import os
from contextlib import AbstractContextManager
from functools import cached_property
from typing import TYPE_CHECKING, Self

from judge.base.errors import InputError, JudgeError, SandboxUnavailableError
from judge.checking.checks import Checks
from judge.checking.loop import JudgedPart, SuiteRun
from judge.grading.scoring import case_results, score_groups, weights_of
from judge.grading.selection import best_part
from judge.model import Case, CheckedCase, Problem, Program, Result, Submission, Verdict
from judge.sandbox.sandbox import Sandbox
from judge.suite.suite import Suite, load_cases

if TYPE_CHECKING:
    from judge.explain.explainer import Explainer
    from judge.suite.reference import Reference


class Grader(AbstractContextManager["Grader"]):
    """Judges submissions to one problem. What only a failure needs is loaded at the first."""

    def __init__(self, problem: Problem, sandbox: Sandbox, seed: int = 0) -> None:
        self.problem, self.sandbox, self.seed = problem, sandbox, seed
        self.checks = Checks(problem, sandbox)
        self._practice: list[Case] | None = None

    @classmethod
    def for_suite(cls, suite: Suite, sandbox: Sandbox) -> Self:
        """One for a class: it seeks its counterexamples apart from the hidden cases."""
        grader = cls(suite.problem, sandbox, suite.seed)
        grader.cases, grader._practice = suite.cases, suite.practice
        return grader

    def __exit__(self, *_: object) -> None:
        self.rest()
        self.checks.close()
        if "reference" in vars(self):
            self.reference.code.close()

    def rest(self) -> None:
        """Ends the processes that are quick to start again."""
        self.checks.rest()
        if "reference" in vars(self):
            self.reference.runner.restart()

    @cached_property
    def cases(self) -> list[Case]:
        return load_cases(self.checks, self.seed)

    @cached_property
    def reference(self) -> "Reference":
        from judge.suite.reference import Reference

        return Reference(self.checks)

    @cached_property
    def explainer(self) -> "Explainer":
        self.reference.code.warm_up()
        from judge.explain.explainer import Explainer

        return Explainer(self.reference, self.cases, self._practice)

    def judge(self, submission: Submission, *, visible_only: bool = False) -> Result:
        try:
            cases = [case for case in self.cases if case.visible] if visible_only else self.cases
            return self._judge(submission, cases)
        except SandboxUnavailableError:
            raise
        except JudgeError as error:
            return self.blank_result(submission, Verdict.JE, None)._replace(reason=str(error))

    def program_of(self, submission: Submission) -> Program:
        """The part of a submission that does best on the examples."""
        examples = [case for case in self.cases if case.visible] or self.cases[:1]
        return best_part(self.checks, submission, examples).run.runner.program

    def up_to_first_failure(self, program: Program) -> list[CheckedCase]:
        run = SuiteRun(self.checks, self.checks.runner(program))
        return run.run(self.cases, to_first_failure=True).checked

    def _judge(self, submission: Submission, cases: list[Case]) -> Result:
        if submission.unusable:
            result = self.blank_result(submission, Verdict.CE, 0)
            return result._replace(reason=submission.unusable, mistake="The upload cannot be used.")
        if self.problem.answered == ():
            raise InputError(
                f"{self.problem.path}: this handout has no case to try: hand your work in"
            )
        part = best_part(self.checks, submission, cases)
        first = next(iter(part.run.failures), None)
        results = case_results(self.cases, part.run.checked)
        score, groups = score_groups(weights_of(self.problem, self.cases), results)
        result = self.blank_result(submission, first.verdict if first else Verdict.AC, score)
        result = result._replace(groups=groups, cases=results, notes=self._notes(part))
        if not (first and first.failure):
            return result
        try:
            return self.explainer.explain(result, part)
        except Exception:  # Whatever an odd result does to its explanation, the verdict stands.
            result = result._replace(reason=first.failure.reason, exception=first.error.name)
            return result._replace(from_hidden_case=not first.case.visible)

    def blank_result(self, submission: Submission, verdict: Verdict, score: float | None) -> Result:
        problem, sandbox = self.problem, self.sandbox
        how = self.seed, sandbox.layers, problem.limits.seconds * 1000, sandbox.confined
        return Result(problem.name, submission.filename, verdict, score, *how)

    def _notes(self, part: JudgedPart) -> tuple[str, ...]:
        notes, run = list(part.notes), part.run
        unasked = (one for one in run.checked if not one.case.in_place)
        changed = any(one.observation.changed_arguments for one in unasked)
        if changed and not self.problem.rules.arguments_unchanged:
            notes.append(
                "Your function changes its arguments. That costs nothing here, "
                "but would surprise a caller: work on a copy."
            )
        if self.problem.answered is not None:
            notes.append(
                f"These are the cases in {os.path.dirname(self.problem.path)}. Your grade "
                "comes from hidden ones too."
            )
        if run.slowed_by_prints:
            notes.append("Printing made a call too slow, so it was timed again without its prints.")
        if run.gave_up:
            notes.append("After repeated time-outs or crashes, the other cases were not run.")
        return tuple(notes)
