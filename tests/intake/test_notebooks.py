import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import make_problem, notebook_of, write

import judge
from judge.submission.essentials import essential_source
from judge.submission.reading import submission_from

RIGHT = "def f(x):\n    return x % 5\n"


def run(*cells):
    make_problem(RIGHT, "cases: [{args: [7]}, {args: [8]}]")
    return judge.run(write("work.ipynb", notebook_of(*cells).encode()))


@pytest.mark.parametrize(
    "cells",
    [
        ["%matplotlib inline\n!pip install x \\\n  --quiet\nfiles = !ls\nlen?\n" + RIGHT],
        ["%%time\n" + RIGHT],
        ["%time FIVE = 5", "def f(x):\n    return (x\n% FIVE)"],
        [RIGHT, "%%bash\ndef f(x): pass"],
        ["def f(x): pass", RIGHT],
        [RIGHT, "def f(x) oops"],
        ["import matplotlib.pyplot as plt, math", "def f(x): return math.fmod(x, 5)", "plt.show()"],
        ["from pandas import *", "def f(x: DataFrame): return x % 5"],
        [RIGHT, "import time; time.sleep(15)", "input()", "exit()", "bytearray(1 << 32)"],
        ["x = bytearray(1 << 32)", RIGHT],
        ["T = {}", "def fill():\n    T.update({7: 2, 8: 3})", "fill()", "def f(x): return T[x]"],
        ["def start():\n    global N\n    N = 5\nstart()", "def f(x): return x % N"],
        ["def f(x): return g(x)", "def g(x): return x", "def g(x): return x % 5"],
        ["def f(x): return sum([x % 5])", "sum = 0"],
        ["def g(x): return x % 5", "def f(x): return g(x)", "g = g(1)"],
        ["N = 5", "def f(x): return x % N", "import time; time.sleep(N)"],
        ["import math\nprint 'x'\nmath.fmod? # see", "def f(x): return math.fmod(x, 5)"],
        [
            "try:\n    import pandas\n    import math\nexcept ImportError:\n    !pip x",
            "def f(x): return math.fmod(x, 5)",
        ],
        ["def f(x): pass", RIGHT + "print 'x'"],
        [RIGHT, "f = f(7)"],
        [RIGHT, "for f in [1, 2]: pass", "f = 0.5"],
        ["g = lambda x: x % 5", "def f(x): return g(x)", "for g in range(3): pass"],
        ["T = [5]", "def f(x): return x % T[0]", "import time\nfor t in T: time.sleep(t)"],
        ["T = [[]]", "def f(x): return x % T[0][0]", "for row in T: row.append(5)"],
        ["T = [9, 5]", "def f(x): return x % T[0]", "import heapq\nif len(T): heapq.heapify(T)"],
        ["T = [1]", "def g(): T[0] = 5", "for _ in T: g()", "def f(x): return x % T[0]"],
        ["T = [1]", "n = len(T) + 4", "T[0] = n", "def f(x): return x % T[0]"],
        ["def f(x): return x", "f = (lambda g: lambda x: g(x) % 5)(f)"],
        ["T = []", "T.append([])", "T[0].append(5)", "def f(x): return x % T[0][0]"],
        ["def make(): return lambda x: x % 5", "f = make()", "f = f(7)"],
        ["T = {}", "T[7] = lambda: 2", "T.update({8: lambda: 3})", "def f(x): return T[x]()"],
        ["def f(x): return T[x]()", "T = {}\nT[7] = lambda: 2\nT[8] = lambda: 3"],
        ["def f(x): pass", "if True:\n    f = lambda x: x if x < 5 else f(x - 5)\n    print(f(1))"],
        ["class C: pass", "C.n = 5", "def f(x): return x % C.n"],
    ],
    ids=lambda cells: cells[0][:25],
)
def test_a_right_notebook_is_accepted(cells):
    assert run(*cells).reason == ""


def test_the_last_definition_wins():
    assert run(RIGHT, "def f(x): return 0").verdict == "WA"
    assert run(RIGHT, "@missing\ndef f(x): return 0").verdict == "RE"
    assert "cell 3, line 1 has a syntax error" in run(RIGHT, "def f(x) return 0").notes[0]


@pytest.mark.parametrize(
    ("cell", "verdict"), [("def f(x):\n    return 1 / 0", "RE"), ("def f(x):\n    return (", "CE")]
)
def test_errors_cite_the_cell_and_line(cell, verdict):
    result = run("import math\nimport os", "%%time\n" + cell)
    assert (result.verdict, result.traceback[0].place) == (verdict, "work.ipynb, cell 3, line 3")


def test_a_misspelled_name_gets_its_hint():
    assert "You wrote F" in run("def F(x): return x % 5").hints[0]


@pytest.mark.parametrize("text", ["", "{", "[]", '{"cells": [1]}', "[" * 100_000], ids=len)
def test_a_broken_file_is_ce_with_the_cause(text):
    make_problem(RIGHT, "cases: [{args: [7]}]")
    result = judge.run(write("work.ipynb", text), "test")
    assert (result.verdict, "not a whole notebook" in result.reason) == ("CE", True)


pieces = st.sampled_from(
    [
        "def f(x):",
        " ",
        "\n",
        "\r",
        "%",
        "%%time",
        "!",
        "x=1",
        "\\",
        '"""',
        "(",
        "?",
        "#",
        "\0",
        "\f",
    ]
)


@given(st.lists(st.lists(pieces, max_size=8).map("".join), max_size=4))
def test_any_cells_keep_their_line_numbers(cells):
    notebook = submission_from("a.ipynb", notebook_of(*cells).encode())
    kept = essential_source(notebook, "f")[0].split("\n")
    assert all(new in ("", old) for new, old in zip(kept, notebook.source.split("\n"), strict=True))
