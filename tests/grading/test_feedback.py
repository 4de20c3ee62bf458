"""A hint is given only on evidence, and a wrong answer gets a counterexample."""

import json
from pathlib import Path

import pytest
from support import K_MEANS, cli, cli_json, grade, make_problem, notebook_of, run, write

from judge.explain.slips import EARLY_RETURN

LISTS = """
sizes: {n: [0, 12]}
arguments: {xs: {type: "list[int]", shape: [n], min: -50, max: 50}, k: {type: int, min: 0, max: 40}}
groups: {all: 1}
cases: [{args: [[3, 1], 1], visible: true, group: all}, {args: [[], 0], group: all}]
random: [{count: 200, group: all}]
"""
TOP = "def f(xs, k): return sorted(xs)[:k]"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return n if n < 2 else f(n - 1) + f(n - 2)", "calls itself"),
        ("for _ in range(10**9): n += 1", "too many rounds"),
        ("while n < 10**9: n += 1", "nearer to its end"),
        ("end = time.time() + 5\n    while n:\n        1 / (time.time() < end)", "never ends"),
    ],
)
def test_a_time_outs_hint_fits_where_it_was_stopped(body, words):
    make_problem("def f(n): return 1", "limits: {time_ms: 50}\ncases: [{args: [36]}]")
    (hint,) = run(f"import time\ndef f(n):\n    {body}").hints
    assert words in hint
    assert ("never ends" in hint) == (words == "never ends")


def test_an_oversized_result_gets_no_mistakes_hint():
    source = "import numpy as np\ndef k_means_assignment(p, c): return np.zeros((300, 300))"
    assert run(source, K_MEANS).hints == ()


def test_ties_that_argsort_settles_get_the_hint_on_ties():
    source = """
        import numpy as np
        def k_means_assignment(points, centroids):
            distances = ((np.array(points)[:, None] - np.array(centroids)) ** 2).sum(axis=2)
            return np.argsort(-distances, axis=1, kind="stable")[:, -1].tolist()
    """
    assert "tie" in run(source, K_MEANS).hints[0]
    default = run(
        source.replace('-distances, axis=1, kind="stable")[:, -1]', "distances, axis=1)[:, 0]"),
        K_MEANS,
    )
    assert default.accepted or "tie" in default.hints[0]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("kept = []\n for x in sorted(xs)[:k]:\n  kept.append(x)\n  return kept", EARLY_RETURN),
        (
            "kept = []\n for x in sorted(xs)[:k]:\n  kept = []\n  kept.append(x)\n return kept",
            "every round",
        ),
        ("xs = xs.sort()\n return xs[:k]", "give None"),
        ("kept = []\n for x in xs:\n  kept.append(x)\n  return kept", None),
    ],
)
def test_a_slip_is_named_only_if_mending_it_helps(body, words):
    make_problem(TOP, LISTS)
    hints = " ".join(run(f"def f(xs, k):\n {body}").hints)
    assert words in hints if words else "inside the loop" not in hints


def test_a_notebook_is_told_the_real_cause():
    make_problem(TOP, LISTS)
    notebook = json.loads(notebook_of("import math", TOP))
    notebook["cells"][2]["cell_type"] = "raw"
    write("a.ipynb", json.dumps(notebook))
    write("b.ipynb", notebook_of("step = 1", TOP.replace(":k]", ":k:step]"), "step = 2"))
    write("c.ipynb", notebook_of("%%writefile mine.py\n" + TOP))
    for name, words in (
        ("a", "cell 3, a raw cell"),
        ("b", "set again at cell 4"),
        ("c", "%%writefile"),
    ):
        result = cli_json("run", f"{name}.ipynb", "--problem", "test")
        assert words in " ".join(result["hints"]) or result["verdict"] == "AC"


def test_another_problems_answer_is_not_taken_for_a_misspelling():
    assert "Rename" not in run("def k_means_assignment(a, b): pass", "k-means-wcss").hints[0]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [11, 12])
def test_subtle_bugs_get_a_counterexample_in_a_class(seed):
    make_problem(TOP, LISTS)
    write("class/empty.py", "def f(xs, k): return sorted(xs)[:k] if max(xs) < 99 else []")
    write("class/zero.py", "def f(xs, k): return sorted(xs)[:k] if xs or k else None")
    write("class/rare.py", "def f(xs, k): return xs if k == 2 and len(xs) > 2 else sorted(xs)[:k]")
    grade("class", "--seed", seed)
    feedback = {path.stem: path.read_text() for path in Path("out/feedback").iterdir()}
    assert "f([], 0)" in feedback["empty"]
    assert "f([], 0)" in feedback["zero"]
    assert [name for name in feedback if "hidden case" in feedback[name]] == []


@pytest.mark.slow
def test_a_case_that_earns_points_alone_is_never_shown():
    make_problem(
        TOP,
        LISTS.replace("{all: 1}", "{all: 1, own: 1}").replace("0], group: all", "0], group: own"),
    )
    write("class/zero.py", "def f(xs, k): return sorted(xs)[:k] if xs or k else None")
    grade("class")
    assert "on a hidden case" in Path("out/feedback/zero.txt").read_text()


@pytest.mark.slow
def test_a_group_in_the_report_is_one_mistake():
    make_problem(TOP, LISTS)
    bodies = ["xs + 1", "xs + 1  # too", "len(k)", "None", "sorted(xs)[:k] if k > 5 else None"]
    for number, body in enumerate(bodies):
        write(f"class/s{number}.py", f"def f(xs, k): return {body}")
    cli("grade", "class", "--problem", "test", "--out", "out")
    groups = Path("out/report.html").read_text().split('class="names"')[1:]
    assert [group.partition("</p>")[0].count("<a ") for group in groups] == [2, 1, 1, 1]
