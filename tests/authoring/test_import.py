"""`judge import`, on an otter notebook and a Kattis package."""

import json

import pytest
from support import cli, cli_json, notebook_of, run, write

pytestmark = pytest.mark.slow
CONFIG = '''""" # BEGIN TEST CONFIG\npoints: 3\nhidden: true\n""" # END TEST CONFIG\n'''
ANSWER = "import math\ndef half(x):\n    return x / 2 # SOLUTION\nroot = math.sqrt(16) # SOLUTION"
CELLS = [
    ("raw", "# BEGIN QUESTION\nname: q1\npoints: 5"),
    ("markdown", "Write `half`."),
    ("raw", "# BEGIN SOLUTION"),
    ("code", ANSWER),
    ("markdown", "The secret is to divide."),
    ("raw", "# END SOLUTION"),
    ("raw", "# BEGIN TESTS"),
    ("code", "half(3)", "1.5"),
    ("code", "# HIDDEN\nmath.isclose(root, 4)", "True"),
    ("code", CONFIG + "def test_odd(half):\n    assert half(-1) == -0.5\ntest_odd(half) # IGNORE"),
    ("raw", "# END TESTS"),
    ("raw", "# END QUESTION"),
    ("markdown", "```otter\n# BEGIN QUESTION\nname: essay\nmanual: true\n```"),
    ("raw", "# END QUESTION"),
]


def test_an_otter_notebook_keeps_its_points_and_its_secrets():
    cells = [
        {"cell_type": kind, "source": text, "outputs": [{"data": {"text/plain": x}} for x in shown]}
        for kind, text, *shown in CELLS
    ]
    write("lab.ipynb", json.dumps({"nbformat": 4, "cells": cells}))
    assert "The question essay is graded by hand." in cli("import", "lab.ipynb").stdout
    assert run("half = lambda x: 0.5 * x\nroot = 4", "lab").accepted
    assert run("half = lambda x: abs(x) / 2\nroot = 4", "lab").score == 40
    write("mine.ipynb", notebook_of("import otter\ngrader = otter.Notebook()", "root = 4"))
    result = cli_json("run", "mine.ipynb", "--problem", "lab")
    assert result["score"] == 20
    assert [case["visible"] for case in result["cases"]] == [True, False, False]
    public = cli("show", "lab").stdout + cli("show", "lab", "--starter").stdout
    assert "root = ..." in public
    assert [text for text in ("secret", "x / 2", "sqrt") if text in public] == []


@pytest.mark.parametrize("place", ["metadata", "folder"])
def test_tests_in_the_ok_format_are_read_where_otter_stores_them(place):
    cases = [
        {"code": ">>> print(half(1))\n0.5"},
        {"code": ">>> half('')\nTraceback (most recent call last):\nTypeError: no", "hidden": True},
        {"code": ">>> half(1) == 2\nTrue"},
    ]
    test = {"name": "q1", "points": 3, "suites": [{"cases": cases}]}
    notebook = json.loads(notebook_of(ANSWER))
    if place == "folder":
        write("tests/q1.py", f"OK_FORMAT = True\ntest = {test}")
    else:
        notebook["metadata"] = {"otter": {"tests": {"q1": test}}}
    said = cli("import", write("lab.ipynb", json.dumps(notebook))).stdout
    assert "test_q1__3 is not graded, since the reference fails it" in said
    assert run("def half(x): return 0.5", "lab").score == 50


@pytest.fixture
def package():
    write(
        "sum/problem.yaml", "name: {en: Sum}\ntype: scoring\nvalidator_flags: float_tolerance 1e-3"
    )
    write("sum/problem_statement/problem.en.tex", r"\problemname{Sum} Add \texttt{a} to \(b\).")
    write("sum/submissions/accepted/a_py2.py", "print sum(map(float, raw_input().split()))")
    write("sum/submissions/accepted/b.py", "print(sum(map(float, input().split())))")
    for name, text, answer in [
        ("sample/1", "1 2", "3.0"),
        ("secret/small/1", "1 1", "2.0"),
        ("secret/signed/1", "-1 0.25", "-0.7501"),
    ]:
        write(f"sum/data/{name}.in", f"{text}\r\n")
        write(f"sum/data/{name}.ans", f"{answer}\n")
    write("sum/data/secret/small/testdata.yaml", "accept_score: 30")
    write("sum/data/secret/signed/testdata.yaml", "accept_score: 70")


def test_a_kattis_package_keeps_its_subtasks_and_its_tolerance(package):
    assert "letter case" in cli("import", "sum").stdout
    assert run("print(f'{sum(map(float, input().split())):.4f}')", "sum").accepted
    assert run("print(sum(abs(float(x)) for x in input().split()))", "sum").score == 30
    assert "Add a to b" in cli("show", "sum").stdout.replace("`", "")


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("problem.yaml", "validation: custom interactive", "cannot run interactive problems"),
        ("submissions/accepted/b.py", "print(0)", "none there passes its cases"),
        ("data/secret/extra.in", "1", "extra.in: this has no .ans file"),
    ],
)
def test_a_package_that_cannot_be_imported_is_refused_whole(package, tmp_path, file, text, words):
    write(f"sum/{file}", text)
    assert words in cli("import", "sum").stderr
    assert not (tmp_path / "problems/sum").exists()
