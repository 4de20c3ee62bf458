"""Notebook answers, tables, and values that are not plain data."""

import pytest
from support import make_open_problem, make_problem, notebook_of, run, write

import judge

LOAD = "import pandas as pd\nmarks = pd.read_csv('marks.csv')"
MEANS = "means = marks.groupby('name', as_index=False)['mark'].mean()"
BEST = "best = marks['mark'].max()"


def make_lab(more=""):
    spec = "packages: [pandas]\nfiles: [marks.csv]\ncases: [{steps: means}, {steps: best}]\n"
    path = make_open_problem(f"{LOAD}\n{MEANS}\n{BEST}", spec + more)
    write(path.with_name("marks.csv"), "name,mark\nAda,3\nBo,4\nAda,6\n")


def hand_in(*cells):
    return judge.run(write("lab.ipynb", notebook_of(*cells)), "test")


def test_a_notebooks_cells_run_with_the_data_files():
    make_lab()
    assert hand_in("%matplotlib inline\n" + LOAD, MEANS, "display(means)", BEST).verdict == "AC"


@pytest.mark.parametrize(
    "cell", ["means = marks.nothing()", "means = (", "means = ...", "", "import seaborn"]
)
def test_one_wrong_answer_leaves_the_others_their_points(cell):
    make_lab()
    assert hand_in(LOAD, cell, BEST).score == 50


def test_a_missing_variable_names_the_cell_that_failed():
    make_lab()
    assert "cell 3, line 1" in hand_in(LOAD, "means = marks.nothing()", BEST).hints[0]


@pytest.mark.parametrize(
    ("change", "ignored", "words"),
    [
        (".replace(4.5, 5.0)", "", "has 5.0 in row 0, column 'mark', not 4.5"),
        (".rename(columns={'mark': 'm'})", "", "lacks the column 'mark'"),
        ("[::-1]", "row_order", "has the index 1 at position 0"),
        (".set_axis([7, 8])", "index", "has the index 7"),
        (".astype({'mark': 'float32'})", "dtypes", "dtype float32 in column 'mark'"),
        ("[['mark', 'name']]", "column_order", "columns in the order"),
    ],
)
def test_a_tables_mismatch_is_named_and_can_be_ignored(change, ignored, words):
    make_lab()
    assert words in hand_in(LOAD, MEANS + change, BEST).reason
    make_lab(f"compare: {{ignore: [{ignored or 'row_order, index, dtypes'}]}}")
    assert hand_in(LOAD, MEANS + change, BEST).accepted == bool(ignored)


def test_an_author_can_raise_the_time_for_loading():
    for load_ms, verdict in [(3000, "AC"), (100, "TLE")]:
        make_open_problem(
            "answer = 1", f"limits: {{load_ms: {load_ms}}}\ncases: [{{steps: answer}}]"
        )
        assert run("import time\nanswer = time.sleep(0.4) or 1").verdict == verdict


def test_a_table_can_be_an_argument():
    spec = """packages: [pandas]\ncases: [{call: "f(pd.DataFrame({'a': [1, 2]}))"}]"""
    make_problem("def f(table): return table['a'] * 2", spec)
    assert run("def f(table): return table.a + table.a").verdict == "AC"
    assert "has 3 in row 1, not 4" in run("def f(table): return table.a + 1").reason


IMPORTS = """
from dataclasses import dataclass
from datetime import *
from decimal import Decimal
from enum import Enum
from fractions import Fraction
Suit = Enum("Suit", "HEARTS CLUBS")
@dataclass
class Point:
    x: int
    y: int
"""


@pytest.mark.parametrize(
    ("right", "same", "wrong"),
    [
        ("date(2024, 2, 29)", "date(2024, 3, 1) - timedelta(1)", "datetime(2024, 2, 29)"),
        ("time(1, 2)", "time(1, 2, 0)", "time(1, 3)"),
        ("timedelta(hours=24)", "timedelta(1)", "timedelta(2)"),
        ("Decimal('0.30')", "Decimal('0.1') * 3", "0.3"),
        ("Fraction(1, 3)", "Fraction(2, 6)", "1 / 3"),
        ("Suit.HEARTS", "Suit(1)", "Suit.CLUBS"),
        ("[Point(1, 2)]", "[Point(y=2, x=1)]", "[Point(1, 3)]"),
        ("{Suit.HEARTS: 1, Suit.CLUBS: 2}", "{Suit.CLUBS: 2, Suit.HEARTS: 1}", "{Suit.CLUBS: 2}"),
    ],
)
def test_values_of_the_standard_library(right, same, wrong):
    make_problem(f"{IMPORTS}\ndef f(): return {right}", "cases: [{args: []}]")
    assert run(f"{IMPORTS}\ndef f(): return {same}").verdict == "AC"
    assert run(f"{IMPORTS}\ndef f(): return {wrong}").verdict == "WA"


def test_dates_are_drawn():
    make_problem("def f(day): return day.isoweekday()", "arguments: {day: date}\nrandom: 50")
    assert "f(datetime.date(" in judge.to_text(run("def f(day): return day.isoweekday() % 7"))


NODES = """
class Node:
    def __init__(self, value, next=None):
        self.value, self.next = value, next

def chain(values):
    head = None
    for value in reversed(values):
        head = Node(value, head)
    return head
"""
RING = """
from nodes import Node
def ring(head):
    last = head
    while last.next:
        last = last.next
    last.next = {}
    return head
"""


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        ("head", ""),
        ("None", "result.next (4,999 times).next is None, not a Node."),
        ("head.next", "is a separate Node, but should be one that came earlier"),
    ],
)
def test_a_long_linked_list_is_compared_with_its_cycle(link, reason):
    spec = 'helpers: [nodes.py]\ncases: [{steps: "ring(chain([0] * 5000))"}]'
    make_open_problem(RING.format("head"), spec, nodes=NODES)
    result = run(RING.format(link))
    assert result.accepted == (not reason)
    assert reason in result.reason


def test_a_texts_first_differing_line_is_shown():
    make_problem("def f(): return 'a\\nb\\nc'", "cases: [{args: []}]")
    assert "line 2 is 'b ', not 'b'" in run("def f(): return 'a\\nb \\nc'").reason


def test_when_no_answer_is_set_the_hint_names_the_cell_that_failed():
    make_open_problem("a = 1\nb = a + 1", "cases: [{steps: a}, {steps: b}]")
    (hint,) = run("data = open('typo.csv')\na = len(data)\nb = a + 1").hints
    assert "typo.csv" in hint
