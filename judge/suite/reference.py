"""Asks the reference for right answers, under the limits that a submission has."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

from judge.base.errors import ProblemCodeError
from judge.checking.channels import arguments_after
from judge.checking.checks import Checks
from judge.checking.endings import error_reason
from judge.inputs.confined_code import ConfinedCode
from judge.inputs.domain import Domain
from judge.model.case import Case, Failure
from judge.model.observation import Channels, Ending, Observation, packed_channels, raising
from judge.model.problem import StoredCase
from judge.model.result import Verdict
from judge.model.script import show_script, steps_of
from judge.sandbox.runner import Runner
from judge.values.codec import decode, encode, may_hold
from judge.values.declared import check_type, shaped_like
from judge.values.display import show
from judge.values.types import type_of
from judge.values.types.iterated import is_cut, read_out
from judge.values.types.opaque import OPAQUE, Opaque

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
        rules, observation = self._problem.rules, self._run(script)
        case = self._as_observed(script, observation, rules.may_raise)
        if failure := self.checks.failure(case, observation, thorough=bool(rules.checker)):
            raise self._failed(script, observation, failure)
        return case

    def stored_case(self, stored: StoredCase) -> Case:
        """The reference's answer, once it is seen to agree with what the author wrote."""
        problem, labels = (
            self._problem,
            {key: getattr(stored, key) for key in ("name", "group", "visible")},
        )
        if not (stored.expect or stored.raises or stored.after):
            return self.case_for(stored.script)._replace(**labels)
        observation = self._run(stored.script)
        may_raise = [*filter(None, [stored.raises]), *problem.rules.may_raise]
        case = self._as_observed(stored.script, observation, may_raise)
        case = case._replace(in_place=tuple(sorted({*case.in_place, *stored.after})), **labels)
        *earlier, last = case.steps
        written = case._replace(expected=packed_channels([*earlier, _as_written(stored, last)]))
        if failure := self.checks.failure(written, observation, thorough=True):
            raise ProblemCodeError(
                f"{problem.path}:{stored.line}: the reference disagrees with the case "
                f"`{stored.name}`. {failure.reason.removesuffix('.')}. "
                f"Correct the case or {problem.reference_file}."
            )
        # What the author wrote may be rounded, which would use up part of the tolerance.
        return written if problem.rules.checker else case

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
            raise self._failed(script, observation, self.checks.stopped(observation))
        expected = []
        for channels in observation.steps:
            if allowed := [name for name in may_raise if name in channels.error.lineage]:
                channels = raising(allowed[0])
            elif complaint := self._complaint_about(channels):
                failure = Failure(Verdict.JE, complaint, channels.error)
                raise self._failed(script, observation, failure)
            expected.append(channels)
        return Case(script, packed_channels(expected), self._problem.rules.in_place)

    def _complaint_about(self, channels: Channels) -> str | None:
        problem, value = self._problem, channels.returned
        if channels.exception:
            return error_reason(channels.error)
        if may_hold(channels.value, OPAQUE) and (opaque := _first_opaque(value)):
            return f"The result holds {show(opaque)}, which is not plain data."
        if is_cut(value) and not problem.rules.states_items:
            fix = "say how many to compare, as in `limits: {items: 50}`"
            return f"It yields over {problem.limits.items:,} items: {fix}."
        difference = check_type(read_out(value), problem.rules.returns) if channels.value else None
        return difference and f"{difference.sentence()} That is what `returns` declares."

    def _failed(
        self, script: bytes, observation: Observation, failure: Failure
    ) -> ProblemCodeError:
        own = [at for at in failure.error.frames if at.filename == self.runner.program.filename]
        line = f":{own[-1].line}" if own else ""
        place = self._problem.path_of(self._problem.reference_file) + line
        call = "" if observation.at_import else f" on {show_script(script)}"
        return ProblemCodeError(f"{place}: the reference failed{call}: {failure.reason}")


def _as_written(stored: StoredCase, actual: Channels) -> Channels:
    """What the last step should show by the author's word, and otherwise by the reference's."""
    if stored.raises:
        return raising(stored.raises)
    if stored.expect:
        expect = decode(stored.expect)
        value = encode(expect if stored.typed else shaped_like(expect, actual.returned))
        actual = actual._replace(value=value, exception=b"")
    if stored.after:
        after = arguments_after(steps_of(stored.script)[-1], actual)
        for position, written in stored.after.items():
            after[position] = shaped_like(written, after[position])
        actual = actual._replace(arguments=encode(after))
    return actual


def _first_opaque(value: Any) -> Opaque | None:
    inner = [*value, *value.values()] if type(value) is dict else type_of(value).parts(value) or ()
    return value if type(value) is Opaque else next(filter(None, map(_first_opaque, inner)), None)
