"""Asks the reference for right answers, under the limits that a submission has."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

from judge.base.errors import ProblemCodeError
from judge.checking.checks import Checks
from judge.checking.endings import error_reason, failure_of
from judge.inputs.confined_code import ConfinedCode
from judge.inputs.domain import Domain
from judge.model.case import Case, Failure
from judge.model.observation import Channels, Ending, Observation, packed_channels, raising
from judge.model.problem import StoredCase
from judge.model.result import Verdict
from judge.model.script import script_of, setup_of, show_script, steps_of
from judge.sandbox.inside.wire import MAX_PRINTED_BYTES
from judge.sandbox.runner import Runner
from judge.suite.written import (
    as_written,
    doctest_complaint,
    echoing,
    exceptions_in,
    output_complaint,
)
from judge.values.codec import may_hold
from judge.values.declared import check_type
from judge.values.display import show
from judge.values.types import type_of
from judge.values.types.iterated import is_cut, read_out
from judge.values.types.objects import OPAQUE, Opaque

_TRIES_IN_TIME = 3
_HURRY = 10


class Reference(AbstractContextManager["Reference"]):
    """The author's right solution, and the `domain` of inputs that it answers."""

    def __init__(self, checks: Checks, *, hurried: bool = False) -> None:
        """A `hurried` one soon gives up on an input, for searches that have others to try."""
        self.checks, self._problem = checks, checks.problem
        problem, self._tries = checks.problem, 1 if hurried else _TRIES_IN_TIME
        seconds = problem.limits.seconds / (_HURRY if hurried else 1)
        limits = problem.limits._replace(seconds=seconds)
        self.runner = Runner(checks.sandbox, problem.reference, limits)
        self.code = ConfinedCode(problem, checks.sandbox)
        self.domain = Domain(problem.inputs, self.code)

    def __exit__(self, *_: object) -> None:
        self.runner.restart()
        self.code.close()

    def case_for(self, script: bytes) -> Case:
        """Raises ProblemCodeError if the reference has no sound answer."""
        if self._problem.answered is not None:
            return self._handed_out(script)
        rules, observation = self._problem.rules, self._run(script)
        case = self._as_observed(script, observation, rules.may_raise)
        if failure := self.checks.failure(case, observation, thorough=bool(rules.checker)):
            raise self._failed(script, observation, failure)
        return case

    def stored_case(self, stored: StoredCase) -> Case:
        """The reference's answer, once it is seen to agree with what the author wrote."""
        if self._problem.answered is not None:
            return self._handed_out(stored.script)
        problem, script, raises = self._problem, stored.script, [*filter(None, [stored.raises])]
        if stored.doctest:
            script, raises = self._from_doctest(stored), raises + exceptions_in(stored.doctest)
        observation = self._run(script)
        if stored.raises == "EOFError":
            observation = _as_asking_again(observation)
        case = self._as_observed(script, observation, [*raises, *problem.rules.may_raise])
        in_place = tuple(sorted({*case.in_place, *stored.after}))
        case = case._replace(
            in_place=in_place, name=stored.name, group=stored.group, visible=stored.visible
        )
        written = case._replace(expected=packed_channels(as_written(stored, case.steps)))
        has_answer = bool(stored.expect or stored.raises or stored.after)
        failure = self.checks.failure(
            written, observation, thorough=has_answer or bool(problem.rules.checker)
        )
        if failure and not has_answer:
            raise self._failed(script, observation, failure)
        if (
            complaint := failure.reason
            if failure
            else output_complaint(problem, stored, case.steps)
        ):
            raise self._disagrees(stored, complaint)
        # What the author wrote may be rounded, which would use up part of the tolerance.
        return written if problem.rules.checker else case

    def _handed_out(self, script: bytes) -> Case:
        for case in (case for case in self._problem.answered or () if case.script == script):
            return case
        raise ProblemCodeError(
            f"{self._problem.path}: a handout has answers only for its own cases"
        )

    def _from_doctest(self, stored: StoredCase) -> bytes:
        """Checks the written answers. An object that only its `repr` shows is compared by that."""
        steps, setup = steps_of(stored.script), setup_of(stored.script)
        echoed = [echoing(step) for step in steps]
        actual, shown = (self._run(script_of(one, setup)) for one in (steps, echoed))
        if Ending.FINISHED not in (actual.ending, shown.ending) or actual.ending != shown.ending:
            return stored.script
        for at, (answer, channels, echo) in enumerate(
            zip(stored.doctest, actual.steps, shown.steps)
        ):
            if complaint := doctest_complaint(self._problem, answer, channels, echo):
                raise self._disagrees(stored, f"For `{steps[at].code}` {complaint}")
            if answer and " at 0x" not in answer and _first_opaque(channels.returned):
                steps[at] = echoed[at]
        return script_of(steps, setup)

    def _disagrees(self, stored: StoredCase, complaint: str) -> ProblemCodeError:
        return ProblemCodeError(
            f"{self._problem.path}:{stored.line}: the reference disagrees with the case "
            f"`{stored.name}`. {complaint.removesuffix('.')}. "
            f"Correct the case or {self._problem.reference_file}."
        )

    def _run(self, script: bytes) -> Observation:
        for _ in range(self._tries):
            observation = self.runner.run(script)
            if observation.ending is not Ending.TIMED_OUT or observation.at_import:
                break
        return observation

    def _as_observed(
        self, script: bytes, observation: Observation, may_raise: Sequence[str]
    ) -> Case:
        """An exception is expected by the name that the author allows it under."""
        if observation.ending is not Ending.FINISHED:
            raise self._failed(script, observation, self._stopped(observation))
        expected, steps, rules = [], steps_of(script), self._problem.rules
        is_call = self._problem.is_call(steps)
        for at, channels in enumerate(observation.steps):
            error = channels.error
            allowed = [
                name
                for name in (may_raise if is_call else error.lineage)
                if name in may_raise and name in error.lineage
            ]
            if allowed:
                channels = channels._replace(
                    exception=raising(allowed[0], error.message * rules.messages)
                )
            elif complaint := self._complaint_about(channels, is_call=is_call):
                advice = ". If that is right, name it under `may_raise`" * bool(
                    error.name and not is_call
                )
                failure = Failure(Verdict.JE, complaint + advice, error)
                raise self._failed(
                    script_of(steps[: at + 1], setup_of(script)), observation, failure
                )
            expected.append(channels)
        return Case(script, packed_channels(expected), rules.in_place if is_call else ())

    def _complaint_about(self, channels: Channels, *, is_call: bool) -> str | None:
        problem, value = self._problem, channels.returned
        if channels.exception:
            return error_reason(channels.error)
        if any(content is True for content in channels.written.values()):
            return f"Its files come to over {MAX_PRINTED_BYTES >> 20} MB, too much to compare."
        if is_cut(value) and not problem.rules.states_items:
            fix = "say how many to compare, as in `limits: {items: 50}`"
            return f"It yields over {problem.limits.items:,} items: {fix}."
        if not is_call:
            return None
        if may_hold(channels.value, OPAQUE) and (opaque := _first_opaque(value)):
            fix = "Use `steps` to try it out"
            return f"The result holds {show(opaque)}, which is not plain data. {fix}."
        difference = check_type(read_out(value), problem.rules.returns)
        return difference and f"{difference.sentence()} That is what `returns` declares."

    def _stopped(self, observation: Observation) -> Failure:
        """Under this runner's own limits, which may be shorter than the problem's."""
        return failure_of(observation, self.runner.program, self.runner.limits)

    def _failed(
        self, script: bytes, observation: Observation, failure: Failure
    ) -> ProblemCodeError:
        own = [at for at in failure.error.frames if at.filename == self.runner.program.filename]
        line = f":{own[-1].line}" if own else ""
        place = self._problem.path_of(self._problem.reference_file) + line
        text = self._problem.reference_source.split("\n")[own[-1].line - 1 :][:1] if own else []
        at_line = "".join(f" at `{one.strip()[:60]}`" for one in text)
        call = at_line if observation.at_import else f" on {show_script(script)}"
        return ProblemCodeError(f"{place}: the reference failed{call}: {failure.reason}")


def _as_asking_again(observation: Observation) -> Observation:
    """Whatever a step did once its input had run out counts as an EOFError."""
    steps = [
        Channels(exception=raising("EOFError"), output=one.output)
        if one.printed.input_ended >= 0
        else one
        for one in observation.steps
    ]
    return observation._replace(channels=packed_channels(steps))


def _first_opaque(value: Any) -> Opaque | None:
    inner = [*value, *value.values()] if type(value) is dict else type_of(value).parts(value) or ()
    return value if type(value) is Opaque else next(filter(None, map(_first_opaque, inner)), None)
