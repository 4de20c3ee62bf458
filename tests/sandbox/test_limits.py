import os
import signal
import subprocess
import sys

import pytest
from support import descendants, eventually, is_alive, make_problem, run

from judge.checking.loop import MAX_RERUNS
from judge.model import Limits, Program
from judge.sandbox.runner import Runner
from judge.sandbox.sandbox import Sandbox

pytestmark = pytest.mark.slow
BURN = """
import time
def burn(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass
"""


@pytest.fixture(autouse=True)
def problem(in_an_empty_folder):
    make_problem("def f(): return 1", "limits: {time_ms: 100}\ncases: [{args: []}]")


@pytest.mark.parametrize("sandbox", [True, False])
@pytest.mark.parametrize("wait", ["burn(5)", "time.sleep(5)", "burn(0.07); time.sleep(0.09)"])
def test_computing_and_sleeping_both_count(wait, sandbox):
    assert run(f"{BURN}\ndef f(): {wait}; return 1", sandbox=sandbox).verdict == "TLE"


def test_the_submissions_own_clocks_are_not_trusted():
    lie = "import sys; sys.modules['judge.sandbox.inside.executor'].process_time = lambda: 0.0"
    assert run(f"{BURN}\n{lie}\ndef f(): burn(0.12); return 1").verdict == "TLE"


def test_work_in_a_thread_counts():
    work = "t = threading.Thread(target=burn, args=(1,)); t.start(); t.join()"
    assert run(f"import threading{BURN}\ndef f(): {work}; return 1").verdict == "TLE"


def test_importing_has_its_own_looser_budget():
    assert run(f"{BURN}\nN = burn(0.3) or 1\ndef f(): return N").verdict == "AC"
    result = run("import time\nN = time.sleep(9) or 1\ndef f(): return N")
    assert result.verdict == "TLE"
    assert "Importing" in result.reason


def test_calls_just_over_the_limit_are_run_again_only_a_few_times():
    cases = [{"args": [number]} for number in range(40)]
    make_problem("def f(x): return x", f"limits: {{time_ms: 100}}\ncases: {cases}")
    second_call_is_slow = (
        "def f(x, calls=[]):\n    burn(0.105 * len(calls))\n    calls.append(x)\n    return x"
    )
    verdicts = [case.verdict for case in run(BURN + second_call_is_slow).cases[:8]]
    assert verdicts.index("TLE") == MAX_RERUNS + 1


@pytest.mark.parametrize("stack", ["", "threading.stack_size(1 << 29)"])
def test_threads_have_ordinary_stacks_that_are_not_charged_as_memory(stack):
    source = f"""
        import functools, sys, threading
        sys.setrecursionlimit(10**6)
        depth = functools.cache(lambda n: n and 1 + depth(n - 1))
        def f():
            gate, found = threading.Event(), []
            for _ in range(100):
                threading.Thread(target=gate.wait, args=(5,)).start()
            {stack}
            deep = threading.Thread(target=lambda: found.append(depth(10_000)))
            deep.start(), deep.join(), gate.set()
            return len(found)
    """
    if sys.version_info[:2] in ((3, 12), (3, 13)):  # These limit recursion through C themselves.
        source = source.replace("functools.cache", "")
    assert run(source, problem=_roomy()).verdict == "AC"


def test_a_program_with_threads_is_held_to_the_memory_limit():
    source = "import threading\ndef f(): b'x' * ({} << 20); return 1"
    assert [run(source.format(size), problem=_roomy()).verdict for size in (200, 300)] == [
        "AC",
        "MLE",
    ]


def test_waiting_for_a_core_does_not_count():
    spin = "import time\nend = time.time() + 20\nwhile time.time() < end: pass"
    count = 4 * len(os.sched_getaffinity(0))
    busy = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(count)]
    try:
        verdicts = [
            run(f"{BURN}\ndef f(): {call}; return 1").verdict
            for call in ("burn(0.06)", "time.sleep(0.2)")
        ]
    finally:
        for process in busy:
            process.kill()
            process.wait()
    assert verdicts == ["AC", "TLE"]


def test_memory_is_limited():
    assert run("def f(): bytearray(200 << 20); return 1", problem=_roomy()).verdict == "AC"
    assert run("def f(): bytearray(300 << 20); return 1", problem=_roomy()).verdict == "MLE"
    assert run("import numpy\ndef f(): numpy.ones(1 << 27)", problem=_roomy()).verdict == "MLE"
    assert run("def f(): return [[i] for i in range(10**7)]", problem=_roomy()).verdict == "MLE"


def _roomy():
    return make_problem(
        "def f(): return 1", "limits: {time_ms: 20000}\ncases: [{args: []}]", "roomy"
    )


def test_prints_never_fail_a_right_answer():
    result = run("def f():\n    for i in range(200_000): print(i)\n    return 1")
    assert result.verdict == "AC"


def test_a_flood_is_ole_even_if_its_error_is_swallowed():
    result = run("""
        def f():
            for _ in range(100):
                try:
                    print("x" * 10**6)
                except OSError:
                    pass
            return 1
    """)
    assert result.verdict == "OLE"
    assert len(result.printed) < 3000


@pytest.mark.parametrize(
    ("statement", "verdict", "words"),
    [
        ("os._exit(0)", "RE", "status 0"),
        ("ctypes.string_at(0)", "RE", "SIGSEGV"),
        ("os.write(3, b'\\x02\\0\\0\\0hi')", "RE", "connection"),
        ("os.close(3)", "RE", "stopped"),
        ("x = []; x.append(x); return x", "WA", "contains itself"),
        ("return 'x' * 10**7", "WA", "far larger"),
    ],
)
def test_whatever_the_child_does_there_is_a_verdict(statement, verdict, words):
    result = run(f"import ctypes, os\ndef f(): {statement}")
    assert result.verdict == verdict
    assert words in result.reason


def test_randomness_and_hash_order_are_the_same_on_every_call():
    source = """
        import random, numpy as np
        def f(_):
            draws = random.random(), random.Random().random(), np.random.rand()
            return [*draws, np.random.default_rng().random(), *set("abcdefghijklm")]
    """
    make_problem(source, "cases: [{args: [1]}, {args: [2]}]")
    assert run("import random; random.random()\nif True:" + source).verdict == "AC"


@pytest.mark.parametrize("body", ["return 1", "return 2", "os._exit(1)", "time.sleep(5)"])
def test_no_process_or_descriptor_is_left_behind(body):
    before = os.listdir("/proc/self/fd"), descendants(os.getpid())
    run(f"import os, time\ndef f(): {body}")
    assert (os.listdir("/proc/self/fd"), descendants(os.getpid())) == before


def test_a_slow_or_crashing_call_among_quick_ones_is_singled_out():
    cases = ", ".join(f"{{args: [{number}]}}" for number in range(8))
    make_problem("def f(x): return x", f"limits: {{time_ms: 100}}\ncases: [{cases}]")
    for fault, verdict in (("time.sleep(5)", "TLE"), ("os._exit(1)", "RE")):
        result = run(f"import os, time\ndef f(x): return {fault} if x == 5 else x")
        assert [case.verdict for case in result.cases] == ["AC"] * 5 + [verdict, "AC", "AC"]
    assert run("import time\ndef f(x): time.sleep(0.03); return x").verdict == "AC"


@pytest.mark.parametrize("depth", [1, 2], ids=["fork server", "waiting child"])
def test_a_process_that_is_killed_between_submissions_is_replaced(depth):
    program = Program("from os import getpid as f", "a.py", "f", {})
    others = descendants(os.getpid())
    with Sandbox() as sandbox, Runner(sandbox, program, Limits(5, 1 << 26, 1)) as runner:
        used = runner.call().last.returned
        runner.restart()
        eventually(lambda: not os.path.exists(f"/proc/{used}"))
        ours = set(descendants(os.getpid())) - set(others)
        (doomed,) = (pid for pid, at in ours if at == depth)
        os.kill(doomed, signal.SIGKILL)
        eventually(lambda: not is_alive(doomed))
        assert runner.call().last.returned not in (used, doomed)
