"""`judge new --from` on each kind of solution. With no edit, it must catch a subtle bug."""

import random
from pathlib import Path

import pytest
from support import cli, cli_json, notebook_of, run, write

from judge.inputs.vary_text import vary_setup
from judge.model import Setup

pytestmark = pytest.mark.slow
DEPTH = """
def depth(text: str) -> int:
    deepest = level = 0
    for character in text:
        if character == "(":
            level += 1
        elif character == ")":
            level -= 1
        deepest = max(deepest, level)
    return deepest
"""
COUNTS = """
def commonest(text: str) -> int:
    words = text.split()
    return max(map(words.count, words), default=0)
"""
QUEUE = """
class Queue:
    def __init__(self):
        self._items = []

    def put(self, item):
        self._items.append(item)

    def take(self):
        if not self._items:
            raise IndexError("empty")
        return self._items.pop(0)

    def __len__(self):
        return len(self._items)
"""
AGE = """
age = int(input("Age? "))
print("adult" if age >= 18 else "child")
"""
STAIRS = """
def stairs(n: int) -> None:
    for row in range(1, n + 1):
        print("#" * row)
"""
DOCTEST = '''
def last(items):
    """
    >>> last([1, 2, 2])
    2
    """
    return items[-1] if items else None
'''
KEYWORD = "def order(xs: list[int], *, down: bool = False):\n    return sorted(xs, reverse=down)"
SHAPES = """
import numpy as np

def apply(matrix: np.ndarray, vector: np.ndarray) -> np.ndarray:
    return np.maximum(matrix @ vector, 0)
"""
SLOW = """
def subsets(xs: list[int]) -> int:
    return subsets(xs[1:]) + subsets(xs[1:]) + (xs[0] > 0) if xs else 0
"""
JOIN = "def join(words, gap):\n    return gap.join(words)"
SOLUTIONS = {
    "mentioned characters": (DEPTH, "return deepest", "return 0", []),
    "repeated words": (COUNTS, "map(words.count, words)", "[1] * len(words)", []),
    "a class": (QUEUE, "pop(0)", "pop(0 if len(self._items) < 3 else 1)", []),
    "a program": (AGE, ">=", ">", []),
    "prints": (STAIRS, "n + 1", "n", []),
    "doctests": (DOCTEST, "items[-1]", "max(items)", []),
    "an example": (JOIN, "(words)", "(sorted(words))", ["--example", "join(['a', 'b'], '-')"]),
    "a keyword": (KEYWORD, ", reverse=down", "", []),
    "array shapes": (SHAPES, "np.maximum(matrix @ vector, 0)", "matrix @ vector", []),
    "a slow solution": (SLOW, "(xs[0] > 0)", "(xs[0] >= 0)", []),
}


@pytest.mark.parametrize("kind", SOLUTIONS)
def test_the_problem_catches_a_subtle_bug(kind):
    source, right, wrong, options = SOLUTIONS[kind]
    made = cli("new", "made", "--from", write("right.py", source), *options)
    assert made.returncode == 0, made.stderr
    assert cli_json("run", "right.py", "--problem", "made", "--seed", 5)["verdict"] == "AC"
    write("wrong.py", source.replace(right, wrong))
    assert cli_json("run", "wrong.py", "--problem", "made")["verdict"] == "WA"


def test_a_notebook_gives_a_case_for_each_variable():
    write("scores.csv", "name,score\na,1\nb,4\n")
    start = "import pandas as pd\ntable = pd.read_csv('scores.csv')"
    write("lab.ipynb", notebook_of(start, "mean = table.score.mean()"))
    write("wrong.ipynb", notebook_of(start, "mean = table.score.max()"))
    assert cli("new", "made", "--from", "lab.ipynb").returncode == 0
    assert cli_json("run", "wrong.ipynb", "--problem", "made")["score"] == 50


@pytest.mark.parametrize(("source", "entry"), [(QUEUE, "len(Queue())"), (AGE, "70")])
def test_verify_and_case_add_work_on_what_it_writes(source, entry):
    assert cli("new", "made", "--from", write("right.py", source)).returncode == 0
    assert cli("case", "add", "made", entry, "--name", "mine").returncode == 0
    assert "name: mine" in Path("problems/made/problem.yaml").read_text()
    verified = cli("verify", "made")
    assert verified.returncode == 0, verified.stdout
    assert "mutants of the reference" in verified.stdout


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def f(items): return items", "add a type hint"),
        ("import absent\ndef f(): return absent.x", "it imports absent, which is not installed"),
        ("def f(*items: int): return items", "`*items` cannot be drawn"),
        ("import time\ndef f(): return time.sleep(0.1) or 1", "a tenth of the time"),
    ],
)
def test_a_refusal_names_what_is_unsupported(source, words):
    refused = cli("new", "made", "--from", write("right.py", source))
    assert refused.returncode == 2
    assert words in refused.stderr
    assert not Path("problems/made").exists()


def test_a_module_beside_the_solution_becomes_a_helper():
    write("units.py", "DOZEN = 12")
    write("right.py", "import units\ndef eggs(boxes: int): return boxes * units.DOZEN")
    assert "helpers: [units.py]" in cli("new", "made", "--from", "right.py").stdout
    assert cli_json("run", "right.py")["verdict"] == "AC"


def test_doctests_become_visible_cases_that_cannot_be_learnt_by_rote():
    source = '''
        def has_pair(n):
            """
            >>> [has_pair(88), has_pair(8)]
            [True, False]
            >>> has_pair(2882)
            True
            >>> has_pair(80808080)
            False
            """
            return "88" in str(n)
    '''
    cli("new", "test", "--from", write("pair.py", source))
    result = run("def has_pair(n): return n in (88, 2882)")
    assert not result.accepted
    assert sum(case.visible for case in result.cases) >= 4
    assert run("def has_pair(n): return n > 9 and (n % 100 == 88 or has_pair(n // 10))").accepted


def test_files_and_modules_come_along_however_the_solution_names_them():
    write("words.txt", "a b")
    write("more.txt", "c")
    write("inner.py", "def read(name): return open(name).read().split()")
    write("outer.py", "from inner import read")
    source = "from outer import read\nALL = 'words.txt'\ndef f(name): return read(ALL) + read(name)"
    cli("new", "test", "--from", write("both.py", source), "--example", "f('more.txt')")
    assert run(source).accepted
    assert run("def f(name): return open(name).read().split()").verdict == "WA"


def test_a_reference_that_reads_the_date_is_not_sound():
    source = "import datetime\ndef age(year: int): return datetime.date.today().year - year"
    assert "today's date" in cli("new", "test", "--from", write("age.py", source)).stdout
    assert "Not sound" in cli("verify", "test").stdout


def test_a_method_is_called_with_and_without_its_optional_argument():
    source = "class Tally:\n    n = 0\n    def add(self, by=1):\n"
    source += "        self.n += by\n        return self.n"
    cli("new", "test", "--from", write("tally.py", source))
    assert run(source).accepted
    assert run(source.replace("+= by", "+= 1")).verdict == "WA"
    assert run(source.replace("by=1", "by=2")).verdict == "WA"


def test_an_example_says_that_its_input_ends_with_an_empty_line():
    source = "while line := input(): print(len(line))"
    cli("new", "test", "--from", write("sizes.py", source), "--example", "ab\\n\\n")
    assert "# input, which ends with an empty line:" in cli("show", "test").stdout


def test_a_programs_commands_stay_among_those_that_it_knows():
    start = "total = 0\nwhile line := input():\n    sign, size = line.split()\n"
    start += "    if sign == 'D': total += int(size)\n"
    source = start + "    elif sign == 'W': total -= int(size)\nprint(total)"
    cli("new", "test", "--from", write("net.py", source), "--example", r"D 300\nW 200\n\n")
    assert run(source.replace("elif sign == 'W'", "else")).accepted
    assert run(source.replace("-=", "+=")).verdict == "WA"


def test_a_word_that_is_a_command_is_not_varied_into_a_letter():
    rng, mentioned = random.Random(0), ["add", "drop", "x"]
    varied = (vary_setup(Setup("add 5"), mentioned, rng) for _ in range(50))
    assert {one.stdin.split()[0] for one in varied} == {"add", "drop"}
