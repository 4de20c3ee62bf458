"""A script of several steps, through the real sandbox."""

import pytest
from support import make_problem, run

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


def test_the_function_that_was_loaded_is_the_one_that_is_called():
    make_problem("def f(x): return x", "cases: [{args: [1]}, {args: [2]}]")
    assert run("def f(x):\n    global f\n    f = x\n    return f").verdict == "AC"


def test_a_flood_of_prints_is_shown_with_its_line():
    make_problem("def f(): return 1", "limits: {time_ms: 9000}\ncases: [{args: []}]")
    result = run("def f():\n    for _ in range(99):\n        print('x' * 10**6)")
    assert result.verdict == "OLE"
    assert result.traceback[-1].place == "submission.py, line 3"
