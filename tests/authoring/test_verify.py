import shutil

import pytest
import yaml
from support import K_MEANS, LAST_TIE, ROOT, cli, make_problem, write

import judge

pytestmark = pytest.mark.slow
SAME = "def f(x): return x"
ONE_CASE = "cases: [{args: [1]}]"


def messages(level):
    findings = judge.verify("test").findings
    return " ".join(" ".join([one.message, *one.details]) for one in findings if one.level == level)


@pytest.mark.parametrize(
    ("reference", "spec", "words"),
    [
        (SAME, "cases: [{args: [1], expect: 2}]", "disagrees with the case"),
        ("def f(x): return sum(x)", "cases: [{args: [[]]}]", "the examples' answers, or else `0`"),
        ("def f(x): x.sort()", "cases: [{args: [[2, 1]]}]", "Every answer is None"),
        ("def f(x): 1 / 0", ONE_CASE, "ZeroDivisionError"),
        ("import os\ndef f(x): return os.urandom(8)", ONE_CASE, "disagrees with itself"),
        ("import random\ndef f(x): return random.random()", ONE_CASE, "disagrees with itself"),
        ("def f(x): return list(set('abcdefgh'))", ONE_CASE, "disagrees with itself"),
        (
            "def f(x, seen=[]): seen.append(x); return len(seen)",
            "cases: [{args: [1]}, {args: [2]}]",
            "disagrees with itself",
        ),
        (
            "def f(x):\n    if x > 9:\n        x = 0\n    return x",
            ONE_CASE,
            "reference.py:3: x = 0",
        ),
        ("def f(x): return x >= 1800", "cases: [{args: [5]}, {args: [5000]}]", "fails f(1800)"),
        (SAME, f"{ONE_CASE}\nmistakes: [{{like: reference.py, hint: x}}]", "passes every case"),
    ],
)
def test_a_weakness_is_found(reference, spec, words):
    make_problem(reference, spec)
    assert words in messages("weakness")


@pytest.mark.parametrize(
    ("folder", "body", "words"),
    [
        ("accepted", "return 0", "gets WA, but is filed under AC"),
        ("wrong_answer", "return 1", "gets AC, but is filed under WA"),
        ("accepted", "time.sleep(0.25); return x", "not twice inside"),
        ("time_limit_exceeded", "time.sleep(0.47); return x", "never by 1.5 times"),
    ],
)
@pytest.mark.parametrize("root", ["submissions/test", "problems/test/submissions"])
def test_samples_are_held_to_their_folders(folder, body, words, root):
    make_problem(SAME, f"limits: {{time_ms: 400}}\n{ONE_CASE}")
    write(f"{root}/{folder}/sample.py", f"import time\ndef f(x): {body}")
    assert words in messages("weakness")


def test_an_accepted_sample_must_pass_on_other_seeds():
    code = "def generate(rng): return (rng.random(),)"
    make_problem(SAME, "random: [{count: 1, generator: mine.py}]", mine=code)
    drawn = judge.run_source("def f(x): pass", "test").counterexample.expected
    write("submissions/test/accepted/lucky.py", f"def f(x): return {drawn}")
    assert "lucky.py gets WA with --seed 1" in messages("weakness")


def test_the_search_draws_from_a_strategy():
    code = "from hypothesis import strategies as st\nstrategy = st.tuples(st.integers(0, 99))"
    make_problem("def f(n): return n >= 50", "random: [{count: 10, strategy: mine.py}]", mine=code)
    assert "fails f(50)" in messages("weakness")


def test_a_search_with_nothing_to_try_says_so():
    code = "def generate(rng): return (rng.choice([0, 99]),)"
    make_problem("def f(n): return n >= 50", "random: [{count: 2, generator: mine.py}]", mine=code)
    assert "no other input" in messages("warning")


def test_warnings_and_equivalent_mutants_do_not_fail():
    make_problem(
        "def f(x): return x if x > 0 else -x",
        "arguments: {x: {type: int, max: 99}}\ncases: [{args: [1]}, {args: [1]}, {args: [-2]}]",
    )
    done = cli("verify")
    assert done.returncode == 0
    for words in ("`x > 0` → `x >= 0`", "repeats", "max 99 of x", "no sample"):
        assert words in done.stdout


def test_a_copy_of_k_means_without_ties_fails_and_fix_mends_it():
    folder = shutil.copytree(ROOT / "problems" / K_MEANS, "problems/no-ties")
    spec = yaml.safe_load(
        (ROOT / "problems" / K_MEANS / "problem.yaml").read_text().replace("1e6", "1.0e+6")
    )
    spec["cases"] = [case for case in spec["cases"] if case["group"] == "basics"]
    spec["random"] = [block for block in spec["random"] if block["group"] == "basics"]
    spec |= {"groups": {"basics": 1}, "mistakes": []}
    write(f"{folder}/problem.yaml", yaml.safe_dump(spec))
    done = cli("verify", "no-ties")
    assert done.returncode == 1
    assert "`distance <= smallest`" in done.stdout
    assert judge.run(LAST_TIE, "no-ties").verdict == "AC"
    assert cli("verify", "no-ties", "--fix").returncode == 0
    assert judge.run(LAST_TIE, "no-ties").verdict == "WA"
