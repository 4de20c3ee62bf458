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
    stored_problem("small", [case for case in CASES if case["name"] != "large"])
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


def _judge(problem, paths):
    return [verdict == "AC" for verdict in grade(os.path.dirname(paths[0]), problem)[2]]


def class_rates():
    prepare()
    paths = write_class("class", mixed_sources(CLASS_SIZE))
    bare, forked, evalplus = (
        partial(_in_two_processes, kind) for kind in ("bare", "forked", "evalplus")
    )
    evalplus = importlib.util.find_spec("evalplus") and evalplus
    bubblewrap = shutil.which("bwrap") and partial(_once_each, _bubblewrap)
    all_cases = {
        "bare calls": (bare, "at least 0.62; aim 0.80"),
        "bare calls, a fork each": (forked, ""),
        "EvalPlus": (evalplus, "at least 1.25"),
        "bubblewrap": (bubblewrap, "at least 3.5"),
        "pytest": (partial(_once_each, _pytest), "at least 15"),
    }
    small_cases = {
        "bare calls, a fork each, small cases": (forked, ""),
        "EvalPlus, small cases": (evalplus, "at least 2"),
    }
    yield from contest("thirty", all_cases, paths)
    yield from contest("small", small_cases, paths)


def contest(problem, peers, paths):
    """Each peer's turn lies between two of the judge's, so that a drifting host favours neither."""
    timed(JUDGE, "run", paths[0], "--problem", problem, codes=(0, 1))
    installed = {name: peer for name, (peer, _) in peers.items() if peer}
    turns = {name: [] for name in installed}
    before, verdicts = _rate(_judge, problem, paths)
    for name in [*installed] * ROUNDS:
        theirs, passed = _rate(installed[name], problem, paths)
        after, again = _rate(_judge, problem, paths)
        assert again == verdicts and passed == verdicts[: len(passed)], f"{name} disagrees"
        ours, before = (before + after) / 2, after
        turns[name].append((ours / theirs, ours, theirs))
    for name, (_, target) in peers.items():
        figure = "not installed"
        if runs := sorted(turns.get(name, ())):
            ratio, ours, theirs = runs[len(runs) // 2]
            figure = f"{ours:.0f} / {theirs:.1f} = {ratio:.2f} ({runs[0][0]:.2f}-{runs[-1][0]:.2f})"
        yield f"A second, against {name}", figure, target


def _rate(contestant, problem, paths):
    started = time.perf_counter()
    passed = contestant(problem, paths)
    return len(passed) / (time.perf_counter() - started), passed
