"""One check for each channel of a step. It is imported only once some bytes differ."""

from collections.abc import Callable
from typing import Any, NamedTuple

from judge.base.channels import Channel
from judge.checking.checker import Checker
from judge.checking.endings import error_reason
from judge.model import Case, Channels, Failure, Problem, Step, Verdict
from judge.values.codec import UnreadableError, decode, encode
from judge.values.compare import compare
from judge.values.declared import as_declared, check_type
from judge.values.value_type import CompareOptions

_SCALARS = (type(None), int, float, complex, str, bytes)


class StepToCheck(NamedTuple):
    """One step of a case, with what it should have shown and what it did."""

    problem: Problem
    checker: Checker | None
    case: Case
    step: Step
    expected: Channels
    got: Channels
    thorough: bool  # Whether to check even a value that is the expected one byte for byte.


def step_failure(seen: StepToCheck) -> Failure | None:
    """Raises UnreadableError for forged bytes."""
    has_raised = seen.expected.exception or seen.got.exception  # Then nothing else was recorded.
    for channel, check in _CHECKS.items():
        applies = channel is Channel.EXCEPTION if has_raised else channel in seen.step.watch
        if applies and (failure := check(seen)):
            return failure._replace(channel=channel)
    return None


def _check_exception(seen: StepToCheck) -> Failure | None:
    wanted, error = seen.expected.error.name, seen.got.error
    if not seen.got.exception:
        return Failure(Verdict.WA, f"The call should raise {wanted}.") if wanted else None
    is_right = wanted and wanted in error.lineage
    return None if is_right else Failure(Verdict.RE, error_reason(error), error)


def _check_arguments(seen: StepToCheck) -> Failure | None:
    problem, options = seen.problem, seen.problem.rules.compare
    if not (seen.expected.arguments or seen.got.arguments):
        return None
    if options.any_order and not isinstance(seen.expected.returned, _SCALARS):
        options = options._replace(any_order=0)  # It is meant for the result.
    before = decode(seen.step.arguments)
    wanted, after = (arguments_after(seen.step, one) for one in (seen.expected, seen.got))
    for position, (old, new) in enumerate(zip(before, after)):
        name = problem.parameter(position)
        if position in seen.case.in_place:
            if difference := compare(wanted[position], new, options):
                is_same = encode(old) == encode(new)
                advice = " Change it in place: a new value is not seen." if is_same else ""
                return Failure(Verdict.WA, f"After the call, {difference.sentence(name)}{advice}")
        elif problem.rules.arguments_unchanged and (
            difference := compare(old, new, CompareOptions())
        ):
            change = f"{name}{difference.path} {difference.complaint}"
            return Failure(Verdict.WA, f"The call must not change {name}. Afterwards, {change}.")
    return None


def _check_value(seen: StepToCheck) -> Failure | None:
    if seen.got.value == seen.expected.value and not seen.thorough:
        return None
    rules, expected, got = seen.problem.rules, seen.expected.returned, decode(seen.got.value)
    if seen.checker is None:
        difference = compare(expected, got, rules.compare, rules.returns)
    else:
        got = as_declared(got, rules.returns, any_sequence=rules.compare.any_sequence)
        if not (difference := check_type(got, rules.returns)):
            return seen.checker.failure(decode(seen.step.arguments), expected, got)
    return difference and Failure(
        Verdict.WA, difference.sentence(), wrong_type=difference.wrong_type
    )


# The first that fails is the one that is reported.
_CHECKS: dict[Channel, Callable[[StepToCheck], Failure | None]] = {
    Channel.EXCEPTION: _check_exception,
    Channel.ARGUMENTS: _check_arguments,
    Channel.VALUE: _check_value,
}


def arguments_after(step: Step, channels: Channels) -> list[Any]:
    before = decode(step.arguments)
    after = decode(channels.arguments) if channels.arguments else before
    if type(after) is not list or len(after) != len(before):
        raise UnreadableError("not the arguments")
    return after


def changes_to(step: Step, channels: Channels) -> dict[int, Any]:
    """What each argument that the call changed has become, by its position."""
    pairs = enumerate(zip(decode(step.arguments), arguments_after(step, channels)))
    return {at: new for at, (old, new) in pairs if encode(old) != encode(new)}
