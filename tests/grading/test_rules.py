import pytest
from support import make_problem, run

SAME = "def f(x): return x"


@pytest.mark.parametrize(
    "literal",
    [
        "[None, True, 2**200, float('nan'), -float('inf'), 1j, b'\\x00', 'é']",
        "{(1, 2): {3}, None: frozenset({b''})}",
        "np.array([[1.5, 2]], dtype='float32')",
    ],
)
def test_arguments_and_results_keep_their_types(literal):
    make_problem("def f(x): return x, repr(x)", f"cases:\n  - call: |\n      f({literal})")
    assert run(f"import numpy as np\ndef f(x): return x, repr({literal})").verdict == "AC"
    assert run("def f(x): return [x, repr(x)]").verdict == "WA"


@pytest.mark.parametrize(
    ("reference", "settings", "right", "wrong"),
    [
        ("1", "", "1.0", "True"),
        ("1", "returns: int", "1", "1.0"),
        ("1 / 3", "compare: {tolerance: 1e-6}", "0.3333333", "0.3333"),
        ("1e9", "compare: {tolerance: {absolute: 1}}", "1e9 + 1", "1e9 + 2"),
        ("[1, 2]", "compare: {any_order: true}", "[2, 1]", "[2, 1, 1]"),
        ("[1, 2]", "compare: {any_sequence: true}", "range(1, 3)", "{1, 2}"),
        ("iter([1, 2])", "", "(i for i in (1, 2))", "__import__('itertools').count(1)"),
        ("iter(int, 1)", "limits: {items: 5}", "iter([0] * 5 + [1])", "iter([0] * 5)"),
        ("[0] * 5", "limits: {items: 5}", "iter([0] * 5)", "iter(int, 1)"),
    ],
)
def test_an_author_chooses_how_to_compare(reference, settings, right, wrong):
    make_problem(f"def f(): return {reference}", f"{settings}\ncases: [{{args: []}}]")
    assert [run(f"def f(): return {value}").verdict for value in (right, wrong)] == ["AC", "WA"]


def test_a_yaml_list_stands_for_the_references_tuple():
    make_problem("def f(): return 1, {2}", "cases: [{args: [], expect: [1, [2]]}]")
    assert [run(f"def f(): return {x}").verdict for x in ("1, {2}", "[1, [2]]")] == ["AC", "WA"]


CHECKER = """
    def check(arguments, expected, got):
        return got * got == arguments[0] or f"{got} squared is not {arguments[0]}."
"""


def test_a_checker_accepts_any_right_answer():
    make_problem("def f(x): return 3", "checker: mine.py\ncases: [{args: [9]}]", mine=CHECKER)
    assert run("def f(x): return -3").verdict == "AC"
    assert run("def f(x): return 4").reason == "4 squared is not 9."
    assert run("def f(x): pass").verdict == "WA"


@pytest.mark.parametrize(
    ("reference", "spec", "checker", "words"),
    [
        ("def f(x): return 1 / 0", "", "", "reference.py:1: the reference failed on f(1)"),
        ("import time\ndef f(x): time.sleep(5)", "limits: {time_ms: 20}", "", "limit is 20 ms"),
        ("def f(x): return bytearray(1 << 30)", "", "", "256 MB"),
        ("def f(x) return", "", "", "SyntaxError"),
        ("def f(x): return object()", "", "", "not plain data"),
        ("def f(x): return 'a'", "returns: int", "", "`returns`"),
        (SAME, "checker: mine.py", "def check(a, e, g): 1 / 0", "the checker failed"),
        (SAME, "checker: mine.py", "def check(a, e, g): pass", "not None"),
        (SAME, "checker: mine.py", "def check(a, e, g): return g == 1 or 1 / 0", "checker failed"),
        (SAME, "filter: mine.py", "def accept(x): 1 / 0", "mine.py:1: ZeroDivisionError"),
    ],
)
def test_the_problems_own_failure_is_never_a_score(reference, spec, checker, words):
    make_problem(reference, f"{spec}\ncases: [{{args: [1]}}]", mine=checker)
    result = run("def f(x): return 2")
    assert result.verdict == "JE"
    assert result.score is None
    assert words in result.reason


def test_a_stored_answer_that_the_reference_disputes_is_je():
    make_problem(SAME, "cases: [{name: odd, args: [1], expect: 2}]")
    assert "problem.yaml:5: the reference disagrees with the case `odd`" in run(SAME).reason


def test_a_case_can_expect_an_exception():
    make_problem("def f(x): return {}[x]", "cases: [{args: [1], raises: LookupError}]")
    bodies = ("raise IndexError", "raise ValueError", "return 1")
    assert [run(f"def f(x): {body}").verdict for body in bodies] == ["AC", "RE", "WA"]
    assert run("def f(x=[][0]): pass").verdict == "RE"


@pytest.mark.parametrize(
    "spec",
    ["in_place: [x]\ncases: [{args: [[2, 1]]}]", "cases: [{args: [[2, 1]], after: {x: [1, 2]}}]"],
)
def test_an_argument_can_be_checked_in_place(spec):
    make_problem("def f(x): x.sort()", spec)
    right = run("def f(x): x[:] = sorted(x)")
    assert right.verdict == "AC"
    assert right.notes == ()
    assert "x[0] is 2, not 1. Change it in place" in run("def f(x): x = sorted(x)").reason


def test_changing_an_argument_is_a_note_unless_the_problem_forbids_it():
    source = "def f(x): return x.pop()"
    make_problem("def f(x): return x[-1]", "cases: [{args: [&a [1, 2]]}, {args: [*a]}]")
    assert run(source).verdict == "AC"
    assert "changes its arguments" in run(source).notes[0]
    make_problem("def f(x): return x[-1]", "arguments_unchanged: true\ncases: [{args: [[1, 2]]}]")
    assert "must not change x" in run(source).reason


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("def f(x): return sorted(x)", "RE"),
        ("order = sorted\ndef f(x): return order(x)", "RE"),
        ("def f(x): return eval('sor' + 'ted')(x)", "RE"),
        ("def f(x): x.sort(); return x", "RE"),
        ("from heapq import nsmallest\ndef f(x): return nsmallest(2, x)", "RE"),
        ("def f(x): return __import__('heapq').nsmallest(2, x)", "RE"),
        ("def f(x):\n    sorted = x[::-1]  # sorted(x)\n    return sorted", "AC"),
        ("import statistics\ndef f(x): return [statistics.median_low(x), 2]", "AC"),
    ],
)
def test_imports_and_calls_can_be_forbidden(source, verdict):
    rules = "forbid: {imports: [heapq], calls: [sorted, list.sort]}"
    make_problem("def f(x): return sorted(x)", f"{rules}\ncases: [{{args: [[2, 1]]}}]")
    assert run(source).verdict == verdict


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("def argmin(x): return int(np.argmin(x))\nf = argmin", "RE"),
        ("def argmin(x): return int(np.array(x).argmin())\nf = argmin", "RE"),
        ("def f(x):\n    argmin = np.argmin(x)\n    return int(argmin)", "RE"),
        ("class C:\n    def argmin(self, x): return int(np.argmin(x))\nf = C().argmin", "RE"),
        ("def g(set): return set\ndef f(x): return g(len(set(x)) - 1)", "RE"),
        ("from numpy import *\ndef f(x): return int(argmin(x))", "RE"),
        ("from numpy import *\ndef argmin(x): return 1\ndef f(x): return argmin(x)", "AC"),
        ("class C:\n    def argmin(self): return 1\ndef f(x): return C().argmin()", "AC"),
        ("def f(x): return int(getattr(np, 'argmin')(x))", "RE"),
        ("T = [[2, 1]]\ndef f(x): return T[0][1]\nprint(np.argmin(T))", "AC"),
        ("def f(set): return (lambda: set.index(1))()", "AC"),
    ],
)
def test_a_name_of_ones_own_excuses_only_its_own_uses(source, verdict):
    make_problem(
        "def f(x): return 1", "forbid: {calls: [numpy.argmin, set]}\ncases: [{args: [[2, 1]]}]"
    )
    assert run(f"import numpy as np\n{source}").verdict == verdict


@pytest.mark.parametrize(
    ("key", "name"), [("1", '"1"'), ('"1"', "1"), ("1.10", "1.10"), ("true", "true")]
)
def test_a_groups_name_is_text_however_it_is_written(key, name):
    make_problem(SAME, f"groups: {{{key}: 10}}\ncases: [{{args: [1], group: {name}}}]")
    assert [group.name for group in run(SAME).groups] == [key.strip('"')]


def test_helper_code_can_be_imported():
    make_problem("def f(): return 7", "helpers: [tools.py]\ncases: [{args: []}]", tools="SEVEN = 7")
    assert run("from tools import SEVEN\ndef f(): return SEVEN").verdict == "AC"


def test_groups_are_weighted_and_all_or_nothing():
    make_problem(
        SAME,
        """
        groups: {a: 1, b: 3}
        cases:
          - {args: [1], group: a}
          - {args: [2], group: a}
          - {args: [3], group: a}
          - {args: [4], group: b, visible: true}
        """,
    )
    result = run("def f(x): return x if x != 2 else 0")
    assert result.verdict == "WA"
    assert result.score == 75
    assert [case.verdict for case in result.cases] == ["AC", "AC", "WA", None]


def test_the_verdict_is_the_first_failures_and_later_groups_still_score():
    make_problem(SAME, "cases: [{args: [1]}, {args: [2]}, {args: [3]}, {args: [4]}]")
    result = run("import os\ndef f(x): return os._exit(1) if x == 1 else x * (x != 2)")
    assert result.verdict == "RE"
    assert result.score == 50


@pytest.mark.parametrize(
    ("rules", "right", "got", "verdict"),
    [
        ("returns: Sequence[int]", "[0, 1]", "np.arange(2)", "AC"),
        ("returns: Sequence[Sequence[int]]", "[[0, 1]]", "[range(2)]", "AC"),
        ("returns: Sequence[int]", "[0, 1]", "np.arange(2.0)", "WA"),
        ("returns: Iterator[int]", "iter([0, 1])", "(n for n in (0, 1))", "AC"),
        ("returns: list[int]", "[0, 1]", "range(2)", "WA"),
        ("returns: list[int]\ncompare: {any_sequence: true}", "[0, 1]", "(0, 1)", "AC"),
        ("returns: ndarray[int]", "np.arange(2)", "np.arange(2.0)", "WA"),
        ("returns: ndarray[int]\ncompare: {any_sequence: true}", "np.arange(2)", "[0, 1]", "AC"),
        ("returns: ndarray[int]\ncompare: {any_sequence: true}", "np.arange(2)", "[0, []]", "WA"),
        ("returns: list[int] | list[str]", "['a']", "['a']", "AC"),
    ],
)
def test_a_checker_sees_whatever_the_declared_type_allows(rules, right, got, verdict):
    checker = "def check(arguments, expected, got): return list(got) == list(expected)"
    source = "import numpy as np\ndef f(): return "
    make_problem(source + right, f"{rules}\nchecker: mine.py\ncases: [{{args: []}}]", mine=checker)
    assert run(source + got).verdict == verdict


@pytest.mark.parametrize(("result", "verdict"), [("list(set(x))", "WA"), ("len(x)", "AC")])
def test_any_order_is_for_the_result_if_that_has_an_order(result, verdict):
    rules = "in_place: [x]\ncompare: {any_order: true}\ncases: [{args: [[2, 1]]}]"
    make_problem(f"def f(x): x.sort(); return {result}", rules)
    assert run(f"def f(x): return {result}").verdict == verdict


def test_judging_stops_after_fifty_crashes_in_a_row():
    make_problem("def f(x): return x", f"cases: {[{'args': [n]} for n in range(120)]}")
    result = run("import os\ndef f(x): return x if x == 40 else os._exit(1)")
    assert [case.verdict for case in result.cases] == ["RE"] * 40 + ["AC"] + ["RE"] * 50 + [
        None
    ] * 29
