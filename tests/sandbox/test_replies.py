"""Whatever a child sends, there is a verdict, and the judge stays within its memory."""

import math
import os
import signal
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import cli, cli_json, grade, make_problem, run, write

from judge.base.channels import pack_step
from judge.sandbox.confined import ConfinedChild
from judge.sandbox.inside.wire import ENDINGS, reply
from judge.sandbox.replies import GARBLED, read_replies
from judge.values.codec import encode

pytestmark = pytest.mark.slow
plain = st.none() | st.integers() | st.floats() | st.text() | st.binary()
errors = st.builds(encode, st.lists(st.recursive(plain, st.lists, max_leaves=6), max_size=5))
step = st.builds(pack_step, st.binary(), errors | st.binary(), st.binary())
steps = st.lists(step | st.binary(), max_size=3).map(b"".join)
replies = st.builds(reply, st.sampled_from(ENDINGS), st.floats(), steps, error=errors)
FORGE = """
import os
from judge.sandbox.inside.wire import value_reply, with_length, write_all
from judge.values.codec import encode
def forge(value):
    write_all(3, with_length(value_reply(value)))
    os.read(3, 1)
"""


@given(st.lists(st.binary() | replies, max_size=4), st.integers(0, 3))
def test_any_reply_is_read_as_observations(parts, lost_bytes):
    body = b"".join(parts)
    observations = read_replies(body[: len(body) - lost_bytes], 3)
    assert 1 <= len(observations) <= 3
    assert all(0 <= one.seconds < math.inf for one in observations)
    assert all(len(step.error.message) <= 1000 for one in observations for step in one.steps)


@given(st.lists(st.tuples(st.floats(0, 9), steps), min_size=1, max_size=4))
def test_honest_replies_are_read_whole_or_not_at_all(sent):
    body = b"".join(reply("finished", *parts) for parts in sent)
    assert [one[1:3] for one in read_replies(body, 4)] == sent
    assert read_replies(body[:-1], 4) == read_replies(body, len(sent) - 1) == [GARBLED]


def test_a_result_that_is_huge_once_read_never_enters_the_judge():
    make_problem("def f(): return [0.5] * 200_000", "limits: {time_ms: 9000}\ncases: [{args: []}]")
    write("bomb.py", "def f(): return [[]] * 15_000_000")
    # Through a small process, since a child's peak starts from its parent's size.
    peak = "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    measure = f"import resource, subprocess, sys; subprocess.run(sys.argv[1:]); {peak}"
    report = cli("run", "bomb.py", prefix=[sys.executable, "-c", measure]).stdout
    megabytes = int(report.split()[-1]) / 1024
    assert "far larger" in report
    assert megabytes < 400  # Reading it would take over 1,000.


def test_a_set_whose_hashes_collide_never_enters_the_judge():
    make_problem("def f(): return set(range(40_000))", "cases: [{args: []}]")
    members = "[n * (2**61 - 1) for n in range(40_000)]"
    as_tuple = f"body = encode(tuple({members}))"
    as_set = "body.replace(encode(())[1:], encode(set())[1:], 1)"
    result = run(f"{FORGE}\n{as_tuple}\ndef f(): forge({as_set})")
    assert result.verdict == "WA"
    assert result.reason == "The result is far larger than the right answer."


@pytest.mark.parametrize("make", ["list", "tuple", "numpy.array"])
def test_a_large_result_within_the_tolerance_is_accepted(make):
    source = f"import numpy\ndef f(n): return {make}([at + SHIFT for at in range(n)])"
    cases = "cases: [{args: [50000]}, {args: [60000]}]"
    make_problem(source.replace("SHIFT", "0.5"), f"compare: {{tolerance: 1.0e-6}}\n{cases}")
    assert run(source.replace("SHIFT", "0.5000001")).verdict == "AC"
    assert "result[0] is 0.6" in run(source.replace("SHIFT", "0.6")).reason


@pytest.mark.parametrize(
    ("result", "verdict"),
    [
        ("[np.empty((60_000, 0))] * 99", "RE"),
        ("[[None] * 3_000_000]", "WA"),
        ("[np.zeros(3_000_000, bool)]", "WA"),
    ],
)
def test_a_result_that_is_cheap_to_read_but_not_to_compare_is_not_compared(result, verdict):
    rules = "limits: {time_ms: 9000}\ncompare: {any_order: true}\ncases: [{args: []}]"
    make_problem("def f(): return [0.5] * 50_000", rules)
    judged = run(f"import numpy as np\ndef f(): return {result}")
    assert judged.verdict == verdict
    assert judged.counterexample.returned is False


@pytest.mark.parametrize(("trouble", "verdict"), [(signal.SIGSTOP, "AC"), (signal.SIGTERM, "JE")])
def test_trouble_in_the_reading_process_is_not_the_students(trouble, verdict, monkeypatch):
    ask, troubled = ConfinedChild.ask, []

    def ask_with_trouble(child, request, budget):
        if len(request) > 20_000 and not troubled:
            troubled.append(child.pid)
            os.kill(child.pid, trouble)
        return ask(child, request, budget)

    monkeypatch.setattr(ConfinedChild, "ask", ask_with_trouble)
    make_problem("def f(): return [0.5] * 5000", "compare: {tolerance: 0.1}\ncases: [{args: []}]")
    assert run("def f(): return [0.51] * 5000").verdict == verdict
    assert len(troubled) == 1


@pytest.mark.parametrize(
    "level", ["frozenset([x])", "frozenset([x, 1, 'a'])", "frozenset([(x, 1)])", "{1: x}"]
)
@pytest.mark.parametrize("depth", [60, 240])
def test_deep_nesting_takes_work_in_proportion(level, depth):
    make_problem(
        "def f(): return [{0.5}]", "compare: {any_order: 9, tolerance: 0.1}\ncases: [{args: []}]"
    )
    write(
        "class/deep.py",
        f"def f():\n    x = 0\n    for _ in range({depth}): x = {level}\n    return [x]",
    )
    assert cli_json("run", "class/deep.py")["verdict"] == "WA"
    assert grade("class").returncode == 0


def test_a_forged_array_of_impossible_characters_is_not_read():
    make_problem("def f(): return 1", "cases: [{args: []}]")
    forged = "encode(numpy.array(['z'])).replace(b'z\\0\\0\\0', b'\\xff' * 4)"
    assert "connection" in run(f"import numpy{FORGE}\ndef f(): forge({forged})").reason


def test_a_forged_extra_step_is_not_read():
    make_problem("def f(): return 1", "cases: [{args: []}]")
    extra = "reply('finished', 0.0, pack_step(encode(1)) + pack_step(encode([[]] * 90_000)))"
    imports = "from judge.base.channels import pack_step\nfrom judge.sandbox.inside.wire import *"
    result = run(f"{FORGE}{imports}\ndef f(): write_all(3, with_length({extra})); os.read(3, 1)")
    assert "connection" in result.reason
    assert not result.counterexample.returned
