"""Holds the reference to the answers that an author wrote in a stored case."""

import ast
import re
from contextlib import suppress

from judge.base.channels import Channel
from judge.base.syntax import parse_quietly
from judge.checking.channels import arguments_after, texts_printed
from judge.model import Channels, Problem, Step, StoredCase, raising, steps_of
from judge.values.codec import decode, encode
from judge.values.compare import compare
from judge.values.declared import shaped_like
from judge.values.display import show
from judge.values.literals import parse_literal
from judge.values.text import text_difference

_EXCEPTION = re.compile(r"^Traceback \(.*?^(?:\w+\.)*(\w+)(?::|$)", re.MULTILINE | re.DOTALL)


def as_written(stored: StoredCase, actual: list[Channels]) -> list[Channels]:
    """What each step should show by the author's word, and otherwise by the reference's."""
    *earlier, last = actual
    if stored.raises and not any(one.error.name == stored.raises for one in actual):
        return [*earlier, Channels(exception=raising(stored.raises, last.error.message))]
    if stored.expect:
        expect = decode(stored.expect)
        value = encode(expect if stored.typed else shaped_like(expect, last.returned))
        last = last._replace(value=value, exception=b"")
    if stored.after:
        after = arguments_after(steps_of(stored.script)[-1], last)
        for position, written in stored.after.items():
            after[position] = shaped_like(written, after[position])
        last = last._replace(arguments=encode(after))
    return [*earlier, last]


def output_complaint(problem: Problem, stored: StoredCase, actual: list[Channels]) -> str | None:
    status = actual[-1].returned[0] if stored.exit is not None and actual[-1].value else None
    if status != stored.exit:
        return f"Its exit status is {status}, not {stored.exit}"
    if stored.stdout is None:
        return None
    printed = "".join(texts_printed(problem, one, one)[0] for one in actual)
    mode = problem.rules.stdout or "lines"
    difference = text_difference(stored.stdout, printed, mode, problem.rules.compare)
    has_prompts = mode != "exact" and any(any(one.printed.pieces[1::2]) for one in actual)
    return difference and f"In its output, {difference}" + ". Leave out the prompts" * has_prompts


def exceptions_in(answers: tuple[str, ...]) -> list[str]:
    return [found[1] for answer in answers if (found := _EXCEPTION.match(answer))]


def echoing(step: Step) -> Step:
    """The step that gives what Python's prompt would show of this one's value."""
    return step._replace(code=f"repr({_whole(step.code)})") if Channel.VALUE in step.watch else step


def _whole(code: str) -> str:
    tree = parse_quietly(code)
    return (
        f"({code})" if tree and isinstance(getattr(tree.body[0], "value", 0), ast.Tuple) else code
    )


def doctest_complaint(
    problem: Problem, answer: str, actual: Channels, echo: Channels
) -> str | None:
    """As doctest would check it, but with the problem's tolerance and order for a literal."""
    import doctest  # It is slow to import.

    if wanted := exceptions_in((answer,)):
        return None if wanted[0] in actual.error.lineage else f"it does not raise {wanted[0]}"
    if actual.exception:
        return None  # Whether that is allowed is decided as for any step.
    printed = actual.printed.text(prompts=True)
    with suppress(ValueError):
        if not printed and not compare(
            parse_literal(answer), actual.returned, problem.rules.compare
        ):
            return None
    shown = printed + (f"{echo.returned}\n" if echo.returned not in (None, "None") else "")
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    is_right = doctest.OutputChecker().check_output(
        re.sub("0x[0-9a-f]{6,}", "...", answer), shown, flags
    )
    is_unwatched = problem.rules.stdout == "ignore" and actual.returned is None
    if is_unwatched or is_right:
        return None
    return f"it gives {show(shown.rstrip(), 100)}, not {show(answer.rstrip(), 100)}"
