import pytest
from support import K_MEANS, LAST_TIE, RIGHT, make_problem, run, write

import judge

SAME = "def f(x): return x"
LISTS = """
    sizes: {n: [1, 200]}
    arguments: {x: {type: "list[int]", shape: [n], min: 0, max: 1000}}
    random: 30
"""


def test_a_failure_is_shrunk_and_its_mistake_is_named():
    result = judge.run(LAST_TIE)
    example = result.counterexample
    assert example.args == {"points": [[0]], "centroids": [[0], [0]]}
    assert example.expected == [0]
    assert example.got == [1]
    assert result.score == 75
    assert "smaller index" in result.hints[0]


def test_shrinking_keeps_to_the_bounds():
    make_problem("def f(x): return len(x)", LISTS.replace("min: 0", "min: 5"))
    assert run("def f(x): return min(len(x), 2)").counterexample.args == {"x": [5, 5, 5]}


def test_without_declarations_the_smallest_failing_case_is_shown_as_it_is():
    make_problem(SAME, "cases: [{args: [[7, 8, 9]]}, {args: [[7, 8]]}, {args: [[7]]}]")
    assert run("def f(x): return x[:1]").counterexample.args == {"x": [7, 8]}


def test_a_mistake_is_recognised_by_behaviour_alone():
    spec = LISTS + "    mistakes: [{like: slip.py, hint: Repeats count.}]"
    make_problem("def f(x): return len(x)", spec, slip="def f(x): return len(set(x))")
    assert run("def f(y): return len(dict.fromkeys(y))").hints == ("Repeats count.",)
    assert run("def f(y): return len(y) - 1").hints == ()


@pytest.mark.parametrize(
    ("source", "verdict", "words"),
    [
        ("def f(x): print(x)", "WA", "prints, but returns None"),
        ("def f(x): pass", "WA", "`return`"),
        ("def F(x): return x", "CE", "You wrote F. Rename it to f"),
        ("class Solution:\n    def f(self, x): return x", "CE", "inside Solution"),
        ("", "CE", "def f(x):"),
        ("def f(): return 1", "RE", "The judge calls f(x)"),
        ("if False:\n    def f(x): return x", "CE", "inside another block"),
        ("def f(x): return input()", "RE", "input() has nothing to read"),
        ("def f(x): exit()", "RE", "exit()"),
        ("def f(x, y=1 / 0): return x", "RE", "while your file was imported"),
        ("import pandas\ndef f(x): return pandas.x", "RE", "standard library and numpy"),
        ("def f(x): import pandas", "RE", "standard library and numpy"),
        ("def f(x): return f(x)", "RE", "base case"),
        ("def f(x): open('data.csv')", "RE", "cannot use files"),
        ("def f(x, seen=[]): seen.append(x); return seen[0]", "WA", "keeps state between calls"),
    ],
)
def test_anyones_slips_get_a_hint(source, verdict, words):
    make_problem(SAME, "cases: [{args: [1]}, {args: [2]}]")
    result = run(source)
    assert result.verdict == verdict
    assert words in result.hints[0]


def test_a_result_that_is_too_large_to_keep_matches_no_named_mistake():
    result = run("def k_means_assignment(p, c): return [[0.0] * 300] * 300", K_MEANS)
    assert result.verdict == "WA"
    assert result.hints == ()


@pytest.mark.parametrize("start", ["1e6", "999999", "1e4"])
def test_a_starting_distance_that_is_too_small_gets_its_hint(start):
    source = f"""
        import math
        def k_means_assignment(points, centroids):
            rows = [[math.dist(point, one) for one in centroids] for point in points]
            return [row.index(min(row)) if min(row) < {start} else 0 for row in rows]
    """
    assert "starting distance" in run(source, K_MEANS).hints[0]


def test_a_print_without_a_newline_is_kept_when_the_call_times_out():
    make_problem(SAME, "limits: {time_ms: 50}\ncases: [{args: [0]}]")
    assert (
        run("import time\ndef f(x): print('started', end=''); time.sleep(5)").printed == "started"
    )


def test_the_traceback_and_prints_are_the_students_own():
    make_problem(SAME, "cases: [{args: [0]}]")
    result = run(
        "import statistics\ndef g(): statistics.mean([])\ndef f(x):\n    print('at', x)\n    g()"
    )
    assert [(step.place, step.function) for step in result.traceback] == [
        ("submission.py, line 5", "f"),
        ("submission.py, line 2", "g"),
    ]
    assert result.printed == "at 0\n"
    assert result.reason.split(":")[0] == "StatisticsError"


@pytest.mark.parametrize(
    ("labels", "advice"),
    [
        ("np.array(labels)", ".tolist()"),
        ("[float(x) for x in labels]", "int(...)"),
        ("[bool(x) for x in labels]", "int(...)"),
        ("tuple(labels)", "list(...)"),
    ],
)
def test_a_wrong_type_says_what_to_change(labels, advice):
    source = "import numpy as np\n" + RIGHT.read_text().replace("return labels", f"return {labels}")
    result = run(source, K_MEANS)
    assert result.verdict == "WA"
    assert advice in result.reason


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_that_python_cannot_read_is_ce_with_the_cause(encoding):
    result = judge.run(write("mine.py", ("# Zoë\n" + RIGHT.read_text()).encode(encoding)))
    assert result.verdict == "CE"
    assert "save the file as UTF-8" in result.reason
