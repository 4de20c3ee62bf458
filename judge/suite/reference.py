"""Asks the reference for right answers, under the limits that a submission has."""

from typing import Any

from judge.base.errors import ProblemCodeError
from judge.checking.checks import Checks, arguments_after
from judge.checking.endings import failure_of
from judge.model.case import Case
from judge.model.observation import Ending, Observation
from judge.model.problem import StoredCase
from judge.sandbox.runner import Runner
from judge.sandbox.sandbox import Sandbox
from judge.values.codec import decode, encode, may_hold
from judge.values.declared import check_type, shaped_like
from judge.values.display import show, show_call
from judge.values.types import type_of
from judge.values.types.iterated import CUT_ITERATOR, Iterated
from judge.values.types.opaque import OPAQUE, Opaque

_TRIES_IN_TIME = 3
_HURRY = 10


class Reference:
    def __init__(self, checks: Checks, sandbox: Sandbox, *, hurried: bool = False) -> None:
        """A `hurried` one soon gives up on an input, for searches that have others to try."""
        self._checks = checks
        self._problem = problem = checks.problem
        self._in_place = [
            problem.parameters.index(name) for name in problem.spec.get("in_place", [])
        ]
        self._tries = 1 if hurried else _TRIES_IN_TIME
        seconds = problem.limits.seconds / (_HURRY if hurried else 1)
        self.runner = Runner(sandbox, problem.reference, problem.limits._replace(seconds=seconds))

    def case_for(self, arguments: bytes) -> Case:
        """Raises ProblemCodeError if the reference has no sound answer."""
        observation = self._call(arguments)
        case = self._as_answered(arguments, observation, self._problem.spec.get("may_raise", []))
        if failure := self._checks.failure(
            case, observation, thorough="checker" in self._problem.spec
        ):
            raise self._failure(arguments, observation, failure.reason)
        return case

    def stored_case(self, stored: StoredCase) -> Case:
        """The reference's answer, once it is seen to agree with what the author wrote."""
        if stored.expect is None and not stored.raises and not stored.after:
            return self.case_for(stored.arguments)
        observation = self._call(stored.arguments)
        allowed = [stored.raises, *self._problem.spec.get("may_raise", [])]
        answered = self._as_answered(stored.arguments, observation, allowed)
        after = arguments_after(stored.arguments, observation)
        written = answered._replace(
            raises=stored.raises or (answered.raises if stored.expect is None else None),
            after=answered.after
            | {at: encode(shaped_like(value, after[at])) for at, value in stored.after.items()},
        )
        if stored.expect is not None:
            expect, actual = decode(stored.expect), decode(answered.expected)
            shaped = expect if stored.typed else shaped_like(expect, actual)
            written = written._replace(expected=encode(shaped))
        if failure := self._checks.failure(written, observation, thorough=True):
            raise ProblemCodeError(
                f"{self._problem.path}:{stored.line}: the reference disagrees with the case "
                f"`{stored.name}`. {failure.reason.removesuffix('.')}. "
                f"Correct the case or {self._problem.spec['reference']}."
            )
        if "checker" in self._problem.spec:
            return written
        # What the author wrote may be rounded, which would use up part of the tolerance.
        return answered._replace(after={at: encode(after[at]) for at in written.after})

    def _call(self, arguments: bytes) -> Observation:
        for _ in range(self._tries):
            observation = self.runner.call(arguments, send_arguments=True)
            if observation.ending is not Ending.TIMED_OUT or observation.at_import:
                break
        return observation

    def _as_answered(
        self, arguments: bytes, observation: Observation, may_raise: list[Any]
    ) -> Case:
        if observation.ending is not Ending.RETURNED:
            raises = next((name for name in may_raise if name in observation.error.lineage), None)
            if raises and observation.ending is Ending.RAISED and not observation.at_import:
                return Case(arguments, encode(None), raises, {})
            reason = failure_of(observation, self._problem.function, self._problem.limits).reason
            raise self._failure(arguments, observation, reason)
        if complaint := self._complaint_about(observation.value):
            raise self._failure(arguments, observation, complaint)
        after = arguments_after(arguments, observation) if self._in_place else []
        changed = {at: encode(after[at]) for at in self._in_place if at < len(after)}
        return Case(arguments, observation.value, None, changed)

    def _complaint_about(self, packed: bytes) -> str | None:
        value, problem = decode(packed), self._problem
        if may_hold(packed, OPAQUE) and (opaque := _first_opaque(value)):
            return f"The result holds {show(opaque)}, which is not plain data."
        if isinstance(value, Iterated):
            if value.type_name == CUT_ITERATOR and "items" not in problem.spec.get("limits", {}):
                fix = "say how many to compare, as in `limits: {items: 50}`"
                return f"It yields over {problem.limits.items:,} items: {fix}."
            value = value.items
        difference = check_type(value, self._checks.returns)
        return f"{difference.sentence()} That is what `returns` declares." if difference else None

    def _failure(self, arguments: bytes, observation: Observation, reason: str) -> ProblemCodeError:
        problem = self._problem
        own = [at for at in observation.error.frames if at.filename == self.runner.program.filename]
        place = problem.path_of(problem.spec["reference"]) + (f":{own[-1].line}" if own else "")
        call = (
            "" if observation.at_import else f" on {show_call(problem.function, decode(arguments))}"
        )
        return ProblemCodeError(f"{place}: the reference failed{call}: {reason}")


def _first_opaque(value: Any) -> Opaque | None:
    inner = [*value, *value.values()] if type(value) is dict else type_of(value).parts(value) or ()
    return value if type(value) is Opaque else next(filter(None, map(_first_opaque, inner)), None)
