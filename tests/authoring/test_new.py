from pathlib import Path

import pytest
from support import cli, run, write

import judge

pytestmark = pytest.mark.slow
SOLUTIONS = {
    "literal": "def f(x: int, mode: \"Literal['any', 'all']\") -> int: return x * len(mode)",
    "strings": "def f(text: str) -> bool: return text.lower() == text.lower()[::-1]",
    "dict": "def f(words: list[str]) -> dict[str, int]: return {w: words.count(w) for w in words}",
    "floats": "def f(xs: list[float]) -> float: return sum(xs) / len(xs)",
    "slow": "def f(n: int) -> int: return n if n < 2 else f(n - 1) + f(n - 2)",
    "raises": "def f(x: int) -> int:\n    if x < 0: raise ValueError\n    return x",
    "in-place": "def f(xs: list[int]) -> None: xs.reverse()",
    "index": "def f(xs: list[int], at: int) -> int: return xs[at]",
    "arrays": "import numpy as np\ndef f(a: np.ndarray, b: np.ndarray) -> np.ndarray: return a + b",
    "bare-lists": "def f(a: list, b: list): return [sum(r) * sum(s) for r in a for s in b]",
    "alias": "R = list[int]\nM = list[R]\ndef f(a: M): return [r[i] for i, r in enumerate(a)]",
    "letters": "def f(s: str) -> int: return sum({'I': 1, 'V': 5}[c] for c in s)",
    "endless": "def f(x: int):\n    while True: yield x",
    "tiny": "def f(x: float) -> float: return 1e-23 * x",
    "mixed": "def f(a: tuple[int, str], b: set[bytes] | None, c: dict[str, float]): yield a, b, c",
}


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_new_problem_works_at_once(name):
    solution = write("solution.py", SOLUTIONS[name])
    assert cli("new", name, "--from", solution).stderr == ""
    assert len(Path("problems", name, "problem.yaml").read_text().splitlines()) <= 20
    assert judge.run(solution).verdict == "AC"
    assert run("def f(*arguments): return 0.0", name).score < 100


def test_float_results_get_a_tolerance():
    cli("new", "mean", "--from", write("solution.py", SOLUTIONS["floats"]))
    assert run("from statistics import mean as f", "mean").verdict == "AC"


def test_the_ends_of_an_interval_are_drawn_in_order():
    source = "def f(x: int, lo: int, hi: int) -> int: return max(lo, min(x, hi))"
    cli("new", "clamp", "--from", write("solution.py", source))
    assert run("def f(x, lo, hi): return min(hi, max(x, lo))", "clamp").verdict == "AC"


def test_without_a_solution_there_is_a_working_template():
    cli("new", "my-sum")
    assert run("def my_sum(xs): return sum(xs)", None).verdict == "AC"
    assert "already exists" in cli("new", "my-sum").stderr


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        (
            "a",
            "def f(x): return x",
            "solution.py:1: `x` cannot be drawn at random: add a type hint",
        ),
        ("a", "def f(x: int): pass\ndef g(x: int): pass", "--function"),
        ("a", "def f(x: int): return 1 / 0", "ZeroDivisionError"),
        ("a", "def f(*x: int): return sum(x)", "take a list"),
        ("a", "def f(x: int) return", "line 1: Python"),
        ("../a", "def f(x: int): return x", "letters, digits"),
    ],
)
def test_a_refusal_names_the_cause_and_leaves_nothing(name, source, words):
    done = cli("new", name, "--from", write("solution.py", source))
    assert done.returncode == 2
    assert words in done.stderr
    assert not Path("problems").exists()
