"""One check for each channel of a step. It is imported only once some bytes differ."""

from collections.abc import Callable
from typing import Any, NamedTuple

from judge.base.channels import Channel
from judge.checking.checker import Checker
from judge.checking.endings import error_reason
from judge.model.case import Case, Failure
from judge.model.observation import Channels
from judge.model.problem import Problem
from judge.model.result import Verdict
from judge.model.script import RUN_AS_PROGRAM, Step, arguments_of, setup_of, steps_of
from judge.values.codec import UnreadableError, decode, encode
from judge.values.compare import compare
from judge.values.declared import as_declared, check_type
from judge.values.display import show
from judge.values.kinds import ANY
from judge.values.text import text_difference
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
    earlier: list[Channels]  # What the steps before it did show.
    is_call: bool  # Whether the whole script is one call of the problem's function.
    thorough: bool  # Whether to check even an answer that is the expected one byte for byte.

    @property
    def is_program(self) -> bool:
        return self.step.code == RUN_AS_PROGRAM

    @property
    def asks_again(self) -> bool:
        """Then only what happened before the input ran out is checked."""
        return self.expected.error.name == "EOFError"

    def ask(self, checker: Checker, expected: Any, got: Any) -> Failure | None:
        setup, rules = setup_of(self.case.script), self.problem.rules
        arguments = (
            [setup.stdin, *setup.argv] if self.is_program else arguments_of(self.case.script)
        )
        if self.step.arguments:
            arguments = decode(self.step.arguments)
        extras: dict[str, Callable[[], Any]] = {
            "step": self.step.as_python,
            "earlier": lambda: [one.returned for one in self.earlier],
        }
        return checker.failure(
            arguments, expected, got, {key: extras[key]() for key in rules.checker_keywords}
        )


def first_failure(
    problem: Problem, checker: Checker | None, case: Case, got: list[Channels], thorough: bool
) -> Failure | None:
    """Raises UnreadableError for forged bytes."""
    steps = steps_of(case.script)
    is_call = problem.is_call(steps)
    for at, (step, expected) in enumerate(zip(steps, case.steps)):
        is_thorough = thorough and step is steps[-1]
        if expected == got[at] and not is_thorough and not expected.arguments:
            continue
        seen = StepToCheck(
            problem, checker, case, step, expected, got[at], got[:at], is_call, is_thorough
        )
        for channel, check in _CHECKS.items():
            is_skipped = channel in _ONLY_AFTER_A_RETURN and (
                expected.exception or seen.got.exception
            )
            if channel in step.watch and not is_skipped and (failure := check(seen)):
                return failure._replace(step=at, channel=channel)
    return None


def _check_exception(seen: StepToCheck) -> Failure | None:
    wanted, error = seen.expected.error, seen.got.error
    subject = "The call" if seen.is_call else "The program" if seen.is_program else "This step"
    if seen.asks_again and seen.got.printed.input_ended >= 0:
        return None
    if not seen.got.exception:
        action = "ask for input again" if seen.asks_again else f"raise {wanted.name}"
        return Failure(Verdict.WA, f"{subject} should {action}.") if wanted.name else None
    if not wanted.name or wanted.name not in error.lineage:
        return Failure(Verdict.RE, error_reason(error), error)
    if seen.problem.rules.messages and not seen.asks_again and error.message != wanted.message:
        texts = f"{show(error.message, 100)}, not {show(wanted.message, 100)}"
        return Failure(Verdict.WA, f"The message of the {error.name} is {texts}.")
    return None


def _check_output(seen: StepToCheck) -> Failure | None:
    rules, (expected, got) = (
        seen.problem.rules,
        texts_printed(seen.problem, seen.expected, seen.got),
    )
    # A student may print to debug, wherever the reference prints nothing.
    if not (expected.strip() or seen.is_program or seen.is_call) or (
        expected == got and not seen.thorough
    ):
        return None
    if seen.checker and (seen.is_program or seen.expected.returned is None):
        return seen.ask(seen.checker, expected, got)
    difference = text_difference(expected, got, rules.stdout or "lines", rules.compare)
    if difference and not got.strip() and expected.strip():
        return Failure(Verdict.WA, "Nothing was printed.")
    return Failure(Verdict.WA, f"The output is wrong: {difference}.") if difference else None


def texts_printed(problem: Problem, expected: Channels, got: Channels) -> list[str]:
    """Each side's output, as it is compared."""
    prompts, asks_again = problem.rules.stdout == "exact", expected.error.name == "EOFError"
    return [
        one.printed.text(prompts=prompts, until_input_ended=asks_again) for one in (expected, got)
    ]


def _check_files(seen: StepToCheck) -> Failure | None:
    found = (
        None
        if seen.asks_again
        else file_difference(seen.problem, seen.case, seen.expected, seen.got)
    )
    return found and Failure(Verdict.WA, found[0])


def file_difference(
    problem: Problem, case: Case, expected: Channels, got: Channels
) -> tuple[str, str, str, str] | None:
    """A sentence, the file's name, and both of its texts. A student's other files do not count."""
    rules, wanted, written = problem.rules, expected.written, got.written
    given: dict[str, bytes | bool] = {**problem.environment.files}
    given |= {
        name: text.encode(errors="replace") for name, text in setup_of(case.script).files.items()
    }
    for name in (
        ()
        if "files" in rules.compare.ignore
        else [*wanted, *sorted(given.keys() & written.keys() - wanted.keys())]
    ):
        right, found = (files.get(name, given.get(name, False)) for files in (wanted, written))
        if right == found:
            continue
        if isinstance(right, bool) or isinstance(found, bool):
            state = (
                "should not exist"
                if right is False
                else "is far too large"
                if found
                else "is missing"
            )
            return f"The file {name} {state}.", name, "", ""
        try:
            texts = right.decode(), found.decode(errors="replace")
        except UnicodeDecodeError:
            return f"The file {name} does not hold the right bytes.", name, "", ""
        mode = "lines" if rules.stdout in ("", "ignore") else rules.stdout
        if difference := text_difference(*texts, mode, rules.compare):
            return f"The file {name} is wrong: {difference}.", name, *texts
    return None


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
    if seen.is_program:
        return _exit_failure(expected, got, compares_message=rules.messages)
    kind = rules.returns if seen.is_call else ANY
    # Where the reference only acts or prints, the checker has no value to judge.
    is_answer = expected is not None or (seen.is_call and Channel.OUTPUT not in seen.step.watch)
    if seen.checker and is_answer:
        got = as_declared(got, kind, any_sequence=rules.compare.any_sequence)
        if not (difference := check_type(got, kind)):
            return seen.ask(seen.checker, expected, got)
    elif not (difference := compare(expected, got, rules.compare, kind)):
        return None
    return Failure(Verdict.WA, difference.sentence(), wrong_type=difference.wrong_type)


def _exit_failure(expected: Any, got: Any, *, compares_message: bool) -> Failure | None:
    match got:
        case [int(status), str()] if status != expected[0]:
            return Failure(
                Verdict.WA, f"The program's exit status is {show(status, 9)}, not {expected[0]}."
            )
        case [int(), str(message)] if compares_message and message != expected[1]:
            return Failure(
                Verdict.WA, f"It exits with {show(message, 100)}, not {show(expected[1], 100)}."
            )
        case [int(), str()]:
            return None
    raise UnreadableError("not an exit status")


# The first that fails is the one that is reported.
_CHECKS: dict[Channel, Callable[[StepToCheck], Failure | None]] = {
    Channel.EXCEPTION: _check_exception,
    Channel.ARGUMENTS: _check_arguments,
    Channel.OUTPUT: _check_output,
    Channel.VALUE: _check_value,
    Channel.FILES: _check_files,
}
_ONLY_AFTER_A_RETURN = Channel.ARGUMENTS, Channel.VALUE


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
