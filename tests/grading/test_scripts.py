"""A script of several steps, through the real sandbox."""

import pytest
from support import make_problem

from judge.base.channels import Channel
from judge.checking.checks import Checks
from judge.model import Step, script_of
from judge.problem.catalog import find_problem
from judge.sandbox.sandbox import Sandbox
from judge.suite.reference import Reference
from judge.values.codec import encode

RIGHT = """
made = 0
def f():
    global made
    made += 1
    return []
"""
STEPS = [
    Step("stack = f()", watch=Channel.EXCEPTION),
    Step("stack.append", encode([3])),
    Step("stack.pop()"),
    Step("stack.pop()"),
    Step("list(map(lambda _: made, 'a'))"),
]


@pytest.mark.parametrize(
    ("change", "step", "channel"),
    [
        (("", ""), None, None),
        (("return []", "return [0]"), 3, Channel.EXCEPTION),
        (("return []", "return ()"), 1, Channel.EXCEPTION),
        (("made += 1", "made += 2"), 4, Channel.VALUE),
    ],
)
def test_the_first_step_and_channel_that_differ_are_the_failure(change, step, channel):
    make_problem(RIGHT, "may_raise: [LookupError]\ncases: [{args: []}]")
    problem = find_problem("test")
    with Sandbox() as sandbox, Reference(checks := Checks(problem, sandbox)) as reference:
        case = reference.case_for(script_of(STEPS))
        with checks.runner(problem.program(RIGHT.replace(*change), "a.py")) as runner:
            failure = checks.run(runner, case).failure
    assert getattr(failure, "step", None) == step
    assert getattr(failure, "channel", None) == channel
