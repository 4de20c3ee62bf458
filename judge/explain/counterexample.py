"""Writes out a failing case so that a student can repeat it."""

from contextlib import suppress

from judge.base.channels import Channel
from judge.checking.channels import file_difference, texts_printed
from judge.explain.transcript import given_texts, step_lines
from judge.inputs.domain import Domain, OutsideError
from judge.model.case import CheckedCase
from judge.model.problem import Problem
from judge.model.result import Counterexample
from judge.model.script import RUN_AS_PROGRAM, arguments_of, setup_of, steps_of
from judge.values.codec import decode, encode

_MAX_TEXT = 20_000
_MAX_STEP = 1500


def counterexample_of(problem: Problem, domain: Domain, checked: CheckedCase) -> Counterexample:
    script, failure = checked.case.script, checked.failure
    if checked.case.test:
        lines = (failure and failure.lines) or [checked.case.name]
        return Counterexample("", {}, None, None, False, None, {}, False, list(lines))
    steps, sizes = steps_of(script), dict[str, int]()
    is_call, is_program = problem.is_call(steps), steps[0].code == RUN_AS_PROGRAM
    arguments = arguments_of(script) if is_call else []
    names = [problem.parameter(at) for at in range(len(arguments) - len(steps[0].keywords))]
    with suppress(OutsideError):
        sizes = domain.measure(arguments).sizes
    texts = _texts(problem, checked)
    # The values of a step that failed in another way would only distract.
    shows_value = not (
        is_program or texts or Channel.VALUE not in steps[failure.step if failure else -1].watch
    )
    got, returned = None, False
    with suppress(ValueError, RecursionError):
        value = decode(checked.got.value if shows_value else b"")
        encode([[[[[[value]]]]]])  # It must fit inside a stored result too.
        got, returned = value, True
    is_known = is_call or (failure and failure.step >= 0) or len(steps) == 1
    raises = checked.expected.error.name if is_known and not texts else ""
    shown_steps = steps[: failure.step + 1] if failure and failure.step >= 0 else steps
    return Counterexample(
        function=problem.callee if is_call else "",
        args=dict(zip([*names, *steps[0].keywords], arguments)),
        expected=checked.expected.returned if shows_value and is_known else None,
        got=got,
        returned=returned,
        raises=raises if raises not in ("", "EOFError") else None,
        sizes={name: sizes[name] for name in domain.sizes if name in sizes},
        one_of_many=bool(problem.rules.checker),
        steps=[]
        if is_call and not steps[0].keywords
        else step_lines(problem, shown_steps, setup_of(script), _MAX_STEP),
        given=given_texts(setup_of(script)),
        texts=texts,
    )


def _texts(problem: Problem, checked: CheckedCase) -> list[str]:
    channel = checked.failure and checked.failure.channel
    if channel is Channel.OUTPUT:
        return [
            "output",
            *(text[:_MAX_TEXT] for text in texts_printed(problem, checked.expected, checked.got)),
        ]
    if channel is Channel.FILES and (
        found := file_difference(problem, checked.case, checked.expected, checked.got)
    ):
        return [found[1], *(text[:_MAX_TEXT] for text in found[2:])]
    return []
