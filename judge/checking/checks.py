"""Decides whether one call was right."""

from collections import deque
from collections.abc import Collection, Container, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from judge.checking.checker import Checker
from judge.checking.endings import failure_of
from judge.checking.size_guard import SizeGuard
from judge.model.case import SMALL_CASE_BYTES, Case, CheckedCase, Failure
from judge.model.observation import Ending, Observation
from judge.model.problem import Problem
from judge.model.result import Verdict
from judge.sandbox.replies import GARBLED
from judge.sandbox.runner import Runner
from judge.sandbox.sandbox import Sandbox
from judge.values.codec import UnreadableError, decode, encode

# A result that is right byte for byte needs none of this, so it is imported on demand.
if TYPE_CHECKING:
    from judge.values.kinds import Kind
    from judge.values.value_type import CompareOptions

_BATCH_CASES = 64
_LARGE_REMEMBERED = 8
_SCALARS = (type(None), int, float, complex, str, bytes)
_ROOM_FOR_OTHER_ANSWERS = 1 << 20


class Checks:
    def __init__(self, problem: Problem, sandbox: Sandbox) -> None:
        self.problem = problem
        self._keeps_arguments: bool = problem.spec.get("arguments_unchanged", False)
        self._checker = Checker(problem, sandbox) if "checker" in problem.spec else None
        self.screen = SizeGuard(sandbox)
        self._large: deque[CheckedCase] = deque(maxlen=_LARGE_REMEMBERED)

    @cached_property
    def returns(self) -> "Kind":
        from judge.values.kinds import ANY
        from judge.values.type_hints import parse_kind

        return parse_kind(self.problem.spec["returns"]) if "returns" in self.problem.spec else ANY

    @cached_property
    def _rules(self) -> "CompareOptions":
        from judge.values.value_type import CompareOptions

        chosen = self.problem.spec.get("compare", {})
        tolerance = chosen.get("tolerance", 0)
        if not isinstance(tolerance, dict):
            tolerance = {"relative": tolerance, "absolute": tolerance}
        return CompareOptions(
            tolerance.get("relative", 0),
            tolerance.get("absolute", 0),
            int(chosen.get("any_order", 0)),
            chosen.get("any_sequence", False),
        )

    def close(self) -> None:
        self._large.clear()
        self.screen.close()
        if self._checker:
            self._checker.runner.restart()

    def attempt(self, runner: Runner, case: Case) -> CheckedCase:
        observation = runner.call(
            case.arguments,
            answer_bytes=self._answer_bytes([case]),
            send_arguments=bool(case.after) or self._keeps_arguments,
        )
        return self._examined(case, observation)

    def attempts(
        self, runner: Runner, cases: Sequence[Case], skipped_groups: Container[str] = ()
    ) -> Iterator[CheckedCase]:
        """Small cases go in batches. `skipped_groups` may grow. Raises BatchLostError."""
        answered: dict[int, Observation] = {}
        for index, case in enumerate(cases):
            if case.group in skipped_groups:
                continue
            if runner.takes_batches and index not in answered:
                answered = self._batch_from(index, runner, cases, skipped_groups)
            observation = answered.get(index)
            yield self._examined(case, observation) if observation else self.attempt(runner, case)

    def _batch_from(
        self, start: int, runner: Runner, cases: Sequence[Case], skipped_groups: Container[str]
    ) -> dict[int, Observation]:
        batch: dict[int, Case] = {}
        for index in range(start, len(cases)):
            case = cases[index]
            if case.group in skipped_groups:
                continue
            is_large = len(case.arguments) + len(case.expected) > SMALL_CASE_BYTES
            # A process must not hold a hidden input while it answers a visible one.
            if is_large or case.visible != cases[start].visible or len(batch) == _BATCH_CASES:
                break
            batch[index] = case
        if len(batch) < 2:
            return {}
        chosen = batch.values()
        observations = runner.call_several(
            [case.arguments for case in chosen],
            answer_bytes=self._answer_bytes(chosen),
            send_arguments=self._keeps_arguments or any(case.after for case in chosen),
        )
        return dict(zip(batch, observations))

    def _examined(self, case: Case, observation: Observation) -> CheckedCase:
        if len(observation.value) <= SMALL_CASE_BYTES or observation.value == case.expected:
            return self._screened(case, observation)
        # Explaining a failure repeats the call, and a large result can take seconds to compare.
        for earlier in self._large:
            if earlier.case == case and earlier.observation.reply == observation.reply:
                return CheckedCase(case, observation, earlier.failure)
        self._large.append(self._screened(case, observation))
        return self._large[-1]

    def _screened(self, case: Case, observation: Observation) -> CheckedCase:
        observation = self.screen.vetted(case, observation)
        return CheckedCase(case, observation, self.failure(case, observation))

    def _answer_bytes(self, cases: Collection[Case]) -> int:
        right = sum([len(case.expected) for case in cases])
        right += sum([len(value) for case in cases if case.after for value in case.after.values()])
        return right + (_ROOM_FOR_OTHER_ANSWERS if self._checker else 0)

    def failure(
        self, case: Case, observation: Observation, *, thorough: bool = False
    ) -> Failure | None:
        """`thorough` examines even a value that is the expected one byte for byte."""
        if observation.ending is not Ending.RETURNED:
            raised = observation.ending is Ending.RAISED and not observation.at_import
            if raised and case.raises in observation.error.lineage:
                return None
            return failure_of(observation, self.problem.function, self.problem.limits)
        if case.raises:
            return Failure(Verdict.WA, f"The call should raise {case.raises}.")
        try:
            failure = None
            if thorough or observation.value != case.expected:
                failure = self._value_flaw(case, decode(observation.value))
            if case.after or (self._keeps_arguments and observation.changed_arguments is not None):
                failure = self._arguments_flaw(case, observation) or failure
            return failure
        except UnreadableError:
            return failure_of(GARBLED, self.problem.function, self.problem.limits)
        except RecursionError:
            unsendable = Observation(Ending.UNSENDABLE)
            return failure_of(unsendable, self.problem.function, self.problem.limits)

    def alike(self, first: CheckedCase, second: CheckedCase) -> bool:
        """Whether two programs did the same thing on one case."""
        if not first.fails_like(second):
            return False
        ours, theirs = first.observation, second.observation
        if bool(ours.value) != bool(theirs.value):  # One was too large to keep, or was not sent.
            return False
        if ours.value == theirs.value:
            return not first.case.after or ours.changed_arguments == theirs.changed_arguments
        if self._checker:
            return first.failure == second.failure
        from judge.values.compare import compare

        try:
            return not compare(decode(ours.value), decode(theirs.value), self._rules)
        except (UnreadableError, RecursionError):
            return False

    def _value_flaw(self, case: Case, got: Any) -> Failure | None:
        from judge.values.compare import compare
        from judge.values.declared import as_declared, check_type

        if self._checker is None:
            difference = compare(decode(case.expected), got, self._rules, self.returns)
        else:
            got = as_declared(got, self.returns, any_sequence=self._rules.any_sequence)
            if not (difference := check_type(got, self.returns)):
                return self._checker.failure(case, got)
        return (
            Failure(Verdict.WA, difference.sentence(), difference.wrong_type)
            if difference
            else None
        )

    def _arguments_flaw(self, case: Case, observation: Observation) -> Failure | None:
        from judge.values.compare import compare
        from judge.values.value_type import CompareOptions

        rules = self._rules
        if rules.any_order and not isinstance(decode(case.expected), _SCALARS):
            rules = rules._replace(any_order=0)  # It is meant for the result.
        before = decode(case.arguments)
        after = arguments_after(case.arguments, observation)
        for position, (old, new) in enumerate(zip(before, after)):
            name = self.problem.parameter(position)
            if position in case.after:
                if difference := compare(decode(case.after[position]), new, rules):
                    same = encode(old) == encode(new)
                    advice = " Change it in place: a new value is not seen." if same else ""
                    return Failure(
                        Verdict.WA, f"After the call, {difference.sentence(name)}{advice}"
                    )
            elif self._keeps_arguments and (difference := compare(old, new, CompareOptions())):
                change = f"{name}{difference.path} {difference.complaint}"
                return Failure(
                    Verdict.WA, f"The call must not change {name}. Afterwards, {change}."
                )
        return None


def arguments_after(arguments: bytes, observation: Observation) -> list[Any]:
    before: list[Any] = decode(arguments)
    after = (
        before if observation.changed_arguments is None else decode(observation.changed_arguments)
    )
    if type(after) is not list or len(after) != len(before):
        raise UnreadableError("not the arguments")
    return after


def changes_to(arguments: bytes, observation: Observation) -> dict[int, Any]:
    """What each argument that the call changed has become, by its position."""
    pairs = enumerate(zip(decode(arguments), arguments_after(arguments, observation)))
    return {at: new for at, (old, new) in pairs if encode(old) != encode(new)}
