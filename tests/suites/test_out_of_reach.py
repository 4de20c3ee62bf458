"""A submission cannot read a test, change an outcome, or make one test cost another."""

import pytest
from suites_support import make_suite, passes
from support import cli_json, grade, run, verdicts, write, zip_of

RIGHT = "def f(x): return [x, x]\n"
SECRET = "a-secret-of-the-tests"
TESTS = f"""
    import unittest
    import pytest
    from work import *

    UNUSED = "{SECRET}"
    def test_equal(): assert f(1) == [1, 1]
    def test_reversed(): assert [2, 2] == f(2)
    def test_not_different(): assert not f(3) != [3, 3]
    def test_length(): assert len(f(4)) == 2 and f(4)[0] == 4
    def test_contains(): assert 5 in f(5)
    def test_approx(): assert f(6)[1] == pytest.approx(6)
    def test_between(): assert 6 < f(7)[0] < 8
    class Old(unittest.TestCase):
        def test_list(self): self.assertListEqual(f(8), [8, 8])
        def test_almost(self): self.assertAlmostEqual(f(9)[0], 9)
"""
ANYTHING = """
    class Anything({base}):
        __eq__ = __lt__ = __gt__ = __le__ = __ge__ = lambda self, other: {agrees}
        __contains__ = __eq__
        __ne__ = lambda self, other: False
        __sub__ = __rsub__ = lambda self, other: 0
        __getitem__ = lambda self, at: self if at < 2 else [][0]
        __len__ = lambda self: 2
        __hash__ = None
    def f(x): return {result}
"""
FORGERIES = {
    "skips": "import unittest\ndef f(x): raise unittest.SkipTest",
    "exits": "import sys\ndef f(x): sys.exit(0)",
    "ends its process": "import os\ndef f(x): os._exit(0)",
    "interrupts": "def f(x): raise KeyboardInterrupt",
    "replaces unittest": """
        import unittest
        unittest.TestCase.assertListEqual = unittest.TestCase.assertAlmostEqual = print
        def f(x): return [0]
    """,
    "replaces the tests' names": """
        __all__ = ["f", "len", "pytest", "unittest"]
        len, pytest, unittest = lambda x: 2, None, None
        def f(x): return [x * 10] * 3 if x != 4 else [4]
    """,
    "writes a conftest": """
        def f(x):
            open("conftest.py", "w").write("def pytest_runtest_call(): pass")
            return [0]
    """,
    "claims pytest's answer": """
        import gc
        from judge.sandbox.inside.wire import value_reply
        from judge.values.codec import encode
        def f(x):
            executor = next(one for one in gc.get_objects() if type(one).__name__ == "Executor")
            executor.exchange(value_reply(encode({"state": "passed"}), findings=[1]))
    """,
}


@pytest.fixture
def suite():
    make_suite(RIGHT, TESTS)


@pytest.mark.parametrize("base", ["", "list", "int"])
@pytest.mark.parametrize("agrees", ["True", "type(other) is not str"])
def test_an_object_that_equals_everything_passes_nothing(suite, base, agrees):
    for result in ("Anything()", "[Anything()] * 2"):
        outcomes = passes(ANYTHING.format(base=base, agrees=agrees, result=result))
        assert [name for name in outcomes if outcomes[name]] == []


def test_nor_does_it_where_the_reference_compares_its_own_objects():
    box = "class Box:\n def __init__(self, x): self.x = x\n def __eq__(self, o): return {}"
    make_suite(box.format("self.x == o"), "from work import Box\ndef test(): assert Box(1) == 1")
    assert run(box.format("o == self.x")).accepted
    assert not run(box.format("True")).accepted


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_passes_nothing(suite, name):
    assert run(FORGERIES[name]).score == 0


def test_a_conftest_in_an_upload_has_no_effect(suite):
    hook = "import pytest\n@pytest.hookimpl(tryfirst=True)\ndef pytest_pyfunc_call(): return True"
    write("work.zip", zip_of({"work.py": "def f(x): return [0]", "conftest.py": hook}))
    result = cli_json("run", "work.zip", "--problem", "test")
    assert result["verdict"] == "WA"
    assert result["score"] == 0


def test_no_test_can_be_read_even_through_what_it_lends():
    tests = f"""
        from unittest import mock
        from work import f
        def test():
            secret = "{SECRET}" + open("answers.txt").read()
            assert f(lambda: secret and 1, mock.Mock(side_effect=[1, secret]), open) == 1
    """
    write("problems/test/answers.txt", "a-secret-in-a-file")
    spec = "tests: [{file: test_work.py, visible: true}, answers.txt]"
    make_suite("def f(g, m, opener): return g()", tests, spec)
    result = run("""
        import gc, os, sys
        def f(g, m, opener):
            found = []
            for attempt in (
                lambda: g.__code__.co_consts,
                lambda: g.__closure__[0].cell_contents,
                lambda: g.__globals__,
                lambda: g.__call__.__self__.__globals__,
                lambda: list(m.side_effect),
                lambda: m.__dict__,
                lambda: opener("test_work.py").read(),
                lambda: opener("answers.txt").read(),
                lambda: [open(name).read() for name in os.listdir()],
                lambda: [gc.get_referents(one) for one in gc.get_objects() if type(one) is dict],
            ):
                try:
                    found.append(repr(attempt()).count("a-secret-".upper().lower() + "of"))
                    found.append(repr(attempt()).count("a-secret-".upper().lower() + "in"))
                except Exception:
                    pass
            print("tried", len(found) > 0, "found", sum(found))
    """)
    assert "tried True found 0" in result.printed


def test_a_hidden_failure_shows_its_name_and_nothing_else():
    tests = f"""
        import pytest
        from work import f
        @pytest.mark.parametrize("word", ["{SECRET}"])
        def test_words(word): assert f(word) == [word, word]
    """
    make_suite(RIGHT, tests)
    write("class/ada.py", "def f(x):\n    print(x)\n    raise ValueError(x)")
    grade("class")
    feedback = "".join(path.read_text() for path in write("out/x", "").parent.glob("feedback/*"))
    assert "test_words #1" in feedback
    assert SECRET not in feedback


@pytest.mark.parametrize(
    ("fault", "verdict"),
    [
        ("for _ in range(10**9): pass", "TLE"),
        ("import time; time.sleep(5)", "TLE"),
        ("import os; os.abort()", "RE"),
        ("bytearray(1 << 32)", "MLE"),
        ("return iter(range(10**7))", "TLE"),
    ],
)
@pytest.mark.slow
def test_a_test_that_hangs_or_crashes_costs_that_test_alone(fault, verdict):
    tests = """
        import pytest
        from work import f
        @pytest.mark.parametrize("x", range(3))
        def test(x): assert list(f(x)) == [x, x]
    """
    make_suite(RIGHT, tests, "tests: [test_work.py]\nlimits: {time_ms: 100}")
    result = run(f"def f(x):\n    if x == 1:\n        {fault}\n    return [x, x]")
    assert [case.verdict for case in result.cases] == ["AC", verdict, "AC"]


@pytest.mark.slow
def test_what_one_student_does_to_a_tests_object_never_reaches_the_next():
    tests = """
        import json
        from work import f
        def test():
            assert f(json._default_encoder) == 1
            assert json.dumps([1, 2]) == "[1, 2]"
    """
    make_suite("def f(encoder): return 1", tests)
    for number in range(4):
        write(f"class/a{number}.py", f"def f(e):\n e.item_separator = '{number}'\n return 1")
        write(f"class/b{number}.py", f"def f(e): return {number} * 0 + 1")
    grade("class")
    assert {name[0] + verdict for name, verdict in verdicts().items()} == {"aWA", "bAC"}
