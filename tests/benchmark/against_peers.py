"""The judge beside its peers, in turns, on the 30 cases of cases.json."""

import importlib.util
import os
import shutil
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from workloads import (
    CASES,
    HERE,
    JUDGE,
    SAMPLES,
    grade,
    mixed_sources,
    stored_problem,
    timed,
    write_class,
)

CLASS_SIZE, SLOW_PEERS_SAMPLE, ROUNDS, CORES = 1000, 100, 3, 2
PEER = [sys.executable, str(HERE / "peer.py")]
# Without the plugins that happen to be installed, which would slow pytest down.
ENVIRONMENT = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "OPENBLAS_NUM_THREADS": "1"}
PYTEST = [sys.executable, "-m", "pytest", "-q", "--tb=no", "-p", "no:cacheprovider", "test_it.py"]
TEST_FILE = """
import json, os, runpy, pytest
CASES = json.load(open(os.environ["CASES"]))
function = runpy.run_path(os.environ["SUBMISSION"])["k_means_assignment"]

@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case):
    assert function(*case["args"]) == case["expected"]
"""


def prepare():
    os.environ.update(ENVIRONMENT)
    stored_problem("thirty", CASES)
    stored_problem("small", [case for case in CASES if case["name"].startswith("small")])
    Path("test_it.py").write_text(TEST_FILE)


def one_run():
    prepare()
    for name in ("plain_loop", "numpy_broadcast"):
        path = str(SAMPLES / "accepted" / f"{name}.py")
        os.environ.update(CASES="thirty.json", SUBMISSION=path)
        commands = [[JUDGE, "run", path, "--problem", "thirty"], PYTEST]
        turns = [[timed(*command)[0] for command in commands] for _ in range(22)][2:]
        ours, theirs = (statistics.median(times) * 1000 for times in zip(*turns))
        figure = f"{ours:.0f} / {theirs:.0f} ms = {ours / theirs:.2f}"
        yield f"judge run against pytest, {name}.py", figure, "at most 0.5"


def _passes(command):
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return [line == "1" for line in output.split()]


def _in_two_processes(kind, problem, paths):
    halves = paths[: len(paths) // 2], paths[len(paths) // 2 :]
    with ThreadPoolExecutor(CORES) as pool:
        parts = pool.map(_passes, [[*PEER, kind, f"{problem}.json", *half] for half in halves])
    return [passed for part in parts for passed in part]


def _once_each(check, problem, paths):
    with ThreadPoolExecutor(CORES) as pool:
        return list(pool.map(partial(check, problem), paths[:SLOW_PEERS_SAMPLE]))


def _bubblewrap(problem, path):
    jail = ["bwrap", "--unshare-all", "--die-with-parent", "--ro-bind", "/", "/", "--dev", "/dev"]
    return _passes([*jail, *PEER, "bare", f"{problem}.json", path])[0]


def _pytest(problem, path):
    environment = os.environ | {"CASES": f"{problem}.json", "SUBMISSION": path}
    return subprocess.run(PYTEST, capture_output=True, env=environment).returncode == 0


def _judge(problem, _paths):
    return [verdict == "AC" for verdict in grade("class", problem)[2]]


def class_rates():
    prepare()
    paths = write_class("class", mixed_sources(CLASS_SIZE))
    has_evalplus = importlib.util.find_spec("evalplus")
    evalplus = partial(_in_two_processes, "evalplus")
    contests = [
        (
            "bare calls",
            partial(_in_two_processes, "bare"),
            "thirty",
            True,
            "at least 0.62; aim 0.80",
        ),
        (
            "bubblewrap",
            partial(_once_each, _bubblewrap),
            "thirty",
            shutil.which("bwrap"),
            "at least 3.5",
        ),
        ("EvalPlus", evalplus, "thirty", has_evalplus, "at least 1.25"),
        ("EvalPlus, 29 small cases", evalplus, "small", has_evalplus, "at least 2"),
        ("pytest", partial(_once_each, _pytest), "thirty", True, "at least 15"),
    ]
    for name, peer, problem, installed, target in contests:
        if not installed:
            yield f"Submissions a second against {name}", "not installed", target
            continue
        timed(JUDGE, "run", paths[0], "--problem", problem)
        turns = [[_rate(one, problem, paths) for one in (_judge, peer)] for _ in range(ROUNDS)]
        for (_, ours), (_, theirs) in turns:
            assert ours[: len(theirs)] == theirs, f"{name} gives other verdicts"
        ours, theirs = (statistics.median(rate for rate, _ in runs) for runs in zip(*turns))
        figure = f"{ours:.0f} / {theirs:.0f} = {ours / theirs:.2f}"
        yield f"Submissions a second against {name}", figure, target


def _rate(contestant, problem, paths):
    started = time.perf_counter()
    passed = contestant(problem, paths)
    return len(passed) / (time.perf_counter() - started), passed
