import shutil

import pytest
from support import K_MEANS, ROOT, cli, make_problem, run, write

pytestmark = pytest.mark.slow
DOUBLE = "def f(x): return x * 2"
NEW = "{args: [4], expect: 8}"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "cases:  # é\n  - {args: [1]}  # one\n\n# Later\nhints: [a]\n",
            f"cases:  # é\n  - {{args: [1]}}  # one\n  - {NEW}\n\n# Later\nhints: [a]\n",
        ),
        ("cases:\n- args:\n  - 1", f"cases:\n- args:\n  - 1\n- {NEW}\n"),
        (
            "cases:\n    - call: |\n        f(1)\nhints: [a]\n",
            f"cases:\n    - call: |\n        f(1)\n    - {NEW}\nhints: [a]\n",
        ),
        ("cases: [{args: [1]}]  # one\n", f"cases: [{{args: [1]}}, {NEW}]  # one\n"),
        (
            "arguments: {x: int}\nrandom: 3\n# End\n",
            f"arguments: {{x: int}}\nrandom: 3\ncases:\n  - {NEW}\n# End\n",
        ),
    ],
)
@pytest.mark.parametrize("notepad", [False, True])
def test_comments_and_layout_are_kept(before, after, notepad):
    def saved(spec):
        data = make_problem(DOUBLE, spec).read_bytes()
        return b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") if notepad else data

    expected, path = saved(after), write("problems/test/problem.yaml", saved(before))
    assert cli("case", "add", "test", "f(4)").stderr == ""
    assert path.read_bytes() == expected


@pytest.mark.parametrize("value", ["(1, 'a: \"b')", "'\\x00\\u2028😀'", "[float('nan')]", "b'#'"])
def test_any_value_can_be_added(value):
    make_problem(DOUBLE, "cases: [{args: [1]}]")
    assert cli("case", "add", "test", f"f({value})", "--name", "no: [really]").stderr == ""
    assert [case.name for case in run(DOUBLE).cases if case.verdict == "AC"][1] == "no: [really]"


def test_bounds_and_fairness_are_checked_first():
    path = shutil.copytree(ROOT / "problems" / K_MEANS, f"problems/{K_MEANS}") + "/problem.yaml"
    refusals = {
        "[[0]], [[2e6]]": "above its max",
        "[[0]], [[1, 2]]": "d is 1 elsewhere",
        "[[0.2]], [[0.1], [0.3]]": "rounding could change",
        "[[0]]": "takes 2 arguments",
    }
    for arguments, words in refusals.items():
        done = cli("case", "add", K_MEANS, f"k_means_assignment({arguments})")
        assert done.returncode == 2
        assert words in done.stderr
    done = cli("case", "add", path, "k_means_assignment([[0]], [[1], [-1]])", "--group", "ties")
    assert "{group: ties, args: [[[0]], [[1], [-1]]], expect: [0]}" in done.stdout


def test_the_smallest_input_that_breaks_a_submission_is_added():
    make_problem("def f(x): return len(x)", "cases: [{args: [[5, 9, 7]]}]")
    wrong = write("wrong.py", "def f(x): return len(set(x))")
    assert run(wrong.read_text()).verdict == "AC"
    assert "args: [[0, 0]], expect: 2" in cli("case", "add", "test", "--from", wrong).stdout
    assert run(wrong.read_text()).verdict == "WA"


def test_nothing_is_added_for_a_right_submission():
    path = make_problem(DOUBLE, "cases: [{args: [1]}]")
    before = path.read_text()
    done = cli("case", "add", "test", "--from", write("right.py", "def f(x): return x + x"))
    assert done.returncode == 1
    assert path.read_text() == before
