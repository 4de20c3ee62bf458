"""With any one part changed or left out, a file is still read, or refused by its name."""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from small_course import ROSTER, write_course
from suites_support import make_suite
from support import cli, write

import judge
from judge.authoring.imports.kattis import import_package
from judge.authoring.imports.otter import import_notebook
from judge.authoring.new.scaffold import new_folder
from judge.base.errors import InputError
from judge.course.roster import read_roster
from judge.problem.assignment import read_assignment
from judge.sandbox.sandbox import Sandbox

ODD = [
    None,
    True,
    0,
    -1,
    1.5,
    1e308,
    10**30,
    "",
    "x",
    "../x",
    "\0",
    "\ud800",
    "9999-12-31",
    "0001-01-01",
]
ODD += [[], [None], ["x"], {}, {"x": None}]


def times(count):
    return settings(max_examples=count, suppress_health_check=list(HealthCheck))


def changed(tree):
    """Each copy of the tree that differs from it in one place."""
    yield from ODD
    is_list = isinstance(tree, list)
    parts = dict(enumerate(tree)) if is_list else tree if isinstance(tree, dict) else {}
    for key, part in parts.items():
        without = {other: value for other, value in parts.items() if other != key}
        for new in (without, *(parts | {key: one} for one in changed(part))):
            yield list(new.values()) if is_list else new


def damaged(tree):
    return st.sampled_from([json.dumps(one) for one in changed(tree)])


@contextmanager
def read_or_refused(name):
    try:
        yield
    except InputError as error:
        assert name in str(error)


ASSIGNMENT = {"format": 1, "title": "T", "problems": {"double": 3}, "counts": "last"}
ASSIGNMENT |= {"opens": "2030-01-01", "due": "2030-01-02", "closes": "2030-01-03T10:00"}
ASSIGNMENT |= {"timezone": "Asia/Tokyo", "late": {"percent_per_day": 10}}


@times(300)
@given(damaged(ASSIGNMENT))
def test_an_assignment(text):
    write_course()
    with read_or_refused("hw.yaml"):
        assert read_assignment(str(write("hw.yaml", text)))[0].name == "hw"


@times(300)
@given(st.integers(0, len(ROSTER)), st.integers(0, 9), st.text(',;\t"\r\n\0 1a\ufeff', max_size=4))
def test_a_roster(start, length, text):
    write("class.csv", (ROSTER[:start] + text + ROSTER[start + length :]).encode())
    with read_or_refused("class.csv"):
        assert read_roster("class.csv").people


@pytest.mark.slow
@times(100)
@given(st.data())
def test_a_handouts_answers(data):
    path, source = Path("home/.judge/problems/test/answers.json"), "def f(x): return x"
    if not path.exists():
        spec = "tests: [{file: test_work.py, visible: true}]\ncases: [{steps: f(2), visible: true}]"
        make_suite(source, "from work import f\ndef test(): assert f(1) == 1", spec)
        write("hw.yaml", "format: 1\ntitle: T\nproblems: {test: 1}")
        cli("handout", "hw.yaml", "--out", "home")
        shutil.copy(path, "whole.json")
    write(path, data.draw(damaged(json.loads(Path("whole.json").read_text()))))
    with read_or_refused("home"):
        assert judge.run_source(source, str(path.parent)).accepted


def imported(by, path):
    shutil.rmtree("problems", ignore_errors=True)
    with read_or_refused(path), new_folder("new") as home, Sandbox() as sandbox:
        by(path, home, sandbox)
        assert Path(home, "problem.yaml").exists()


OK_TEST = {"name": "q", "points": 2, "suites": [{"cases": [{"code": ">>> x\n1", "points": 1}]}]}
NOTEBOOK = {"cells": [{"cell_type": "code", "source": "x = 1"}]}


@pytest.mark.slow
@times(60)
@given(damaged(NOTEBOOK | {"metadata": {"otter": {"tests": {"q": OK_TEST}}}}))
def test_an_otter_notebook(text):
    imported(import_notebook, str(write("lab.ipynb", text)))


@pytest.mark.slow
@times(30)
@given(damaged({"name": {"en": "N"}, "type": "scoring", "limits": {"time_limit": 1, "memory": 99}}))
def test_a_kattis_package(text):
    for name in ("submissions/accepted/a.py", "data/secret/1.in"):
        write(f"package/{name}", "print(1)")
    write("package/data/secret/1.ans", "1")
    write("package/problem.yaml", text)
    imported(import_package, "package")
