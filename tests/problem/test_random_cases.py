import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import cli_json, make_problem, run, write

from judge.grading.grader import Grader
from judge.model import arguments_of
from judge.problem.catalog import find_problem
from judge.sandbox.sandbox import Sandbox

TOTAL = "def f(xs, ys): return sum(xs) + sum(ys)"
SPEC = """
    sizes: {n: [1, 500]}
    arguments:
      xs: {type: "list[int]", shape: [n], min: 0, max: n - 1}
      ys: {type: "list[float]", shape: [n], min: -1, max: 1, step: 0.25}
    random: 20
"""


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def inputs(seed=0):
    with Sandbox() as sandbox, Grader(find_problem("test"), sandbox, seed) as grader:
        return [arguments_of(case.script) for case in grader.cases]


def test_drawn_cases_keep_to_the_declarations_and_reach_the_bound():
    make_problem(TOTAL, SPEC)
    drawn = inputs()
    assert len(drawn) == 21
    assert len(drawn[-1][0]) == 500
    for xs, ys in drawn:
        assert len(xs) == len(ys) > max(xs) >= 0
        assert all(abs(y) <= 1 and (4 * y).is_integer() for y in ys)
    assert not os.path.exists(".hypothesis")


def test_a_seed_fixes_the_cases_even_without_the_cache(cache):
    make_problem(TOTAL, SPEC)
    first = inputs()
    shutil.rmtree(cache)
    assert inputs() == first != inputs(seed=1)


def test_strategies_generators_and_filters_come_from_the_folder():
    code = """
        from hypothesis import strategies as st
        strategy = st.tuples(st.integers(0, 99))
        def generate(rng): return (rng.randint(1000, 1099),)
        def accept(x): return x % 2 == 0
    """
    blocks = "random: [{count: 5, strategy: mine.py}, {count: 5, generator: mine.py}]"
    make_problem("def f(x): return x", f"filter: mine.py\n{blocks}", mine=code)
    assert [(x % 2, x >= 1000) for (x,) in inputs()] == [(0, False)] * 5 + [(0, True)] * 5


def test_a_change_to_any_file_is_seen_at_once():
    code = "from limit import LIMIT\ndef generate(rng): return (LIMIT,)"
    make_problem("def f(x): return 1", "random: [{generator: mine.py}]", mine=code, limit="LIMIT=1")
    assert inputs() == [[1]]
    assert run("def f(x): return 1").verdict == "AC"
    write("problems/test/reference.py", "def f(x): return 2")
    assert run("def f(x): return 1").verdict == "WA"
    write("problems/test/limit.py", "LIMIT=7")
    assert inputs() == [[7]]


@pytest.mark.parametrize("damage", [lambda data: data[:50], lambda data: data[:-9] + b"\0" * 9])
def test_a_damaged_cache_changes_nothing(cache, damage):
    make_problem(TOTAL, SPEC)
    before = inputs()
    for entry in (cache / "entries").iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    assert inputs() == before
    assert run(TOTAL).verdict == "AC"


def test_a_cache_that_cannot_be_written_changes_nothing(cache):
    make_problem(TOTAL, SPEC)
    Path(cache).write_text("a file is in the way")
    assert run(TOTAL).verdict == "AC"


def test_first_runs_at_the_same_moment_agree():
    make_problem(TOTAL, SPEC)
    mine = write("mine.py", "def f(xs, ys): return sum(xs)")
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: cli_json("run", mine), range(4)))
    seen = {(one["verdict"], tuple(case["reason"] for case in one["cases"])) for one in results}
    assert [verdict for verdict, _ in seen] == ["WA"]
