"""What tests are worth, what a student is told, and what an instructor is told."""

from pathlib import Path

import pytest
from suites_support import add_file, make_suite, passes
from support import cli, grade, notebook_of, run, verdicts, write

RIGHT = "def f(x):\n    return abs(x)\n"
WRONG = "def f(x):\n    return x\n"
TESTS = """
    from work import f
    def test_positive(): assert f(2) == 2
    def test_negative():
        result = f(-2)
        assert result == 2
"""
MARKED = """
    import unittest
    from gradescope_utils.autograder_utils.decorators import *
    from work import f

    class Marked(unittest.TestCase):
        @weight(1)
        @number("1.1")
        @visibility("visible")
        def test_positive(self): self.assertEqual(f(1), 1)

        @weight(3)
        @visibility("after_due_date")
        def test_negative(self): self.assertEqual(f(-1), 1)

        @partial_credit(4)
        def test_some(self, set_score=None): set_score(sum(f(x) >= 0 for x in (-1, 0, 1, 2)))

        def test_free(self): self.assertEqual(f(-3), 3)
"""


def test_gradescopes_marks_are_honoured():
    make_suite(RIGHT, MARKED)
    result = run(WRONG)
    assert result.score == 100 * (1 + 3) / 8
    assert [case.name for case in result.cases if case.visible] == ["1.1 test_positive"]


def test_tests_cases_and_random_cases_share_groups():
    spec = """function: f
groups: {easy: 1, hard: 2, drawn: 4, stored: 3}
tests:
  - {file: test_work.py, group: easy}
  - {file: test_work.py, group: hard, only: "*negative"}
cases: [{args: [0], group: stored}]
random: [{group: drawn}]
arguments: {x: {type: int, min: -9, max: 9}}"""
    make_suite(RIGHT, TESTS, spec)
    assert run(RIGHT).score == 100
    assert {group.name: group.score for group in run(WRONG).groups} == {
        "easy": 10,
        "hard": 0,
        "drawn": 0,
        "stored": 30,
    }


def test_a_visible_failure_shows_the_test_and_the_students_own_frames():
    make_suite(RIGHT, TESTS, "tests: [{file: test_work.py, visible: true}]")
    write("work.py", WRONG)
    shown = cli("run", "work.py").stdout
    assert "result = f(-2)" in shown
    assert "assert -2 == 2" in shown
    result = run("def f(x):\n    return g(x)\ndef g(x):\n    return x / 0")
    assert result.reason == "ZeroDivisionError: division by zero"
    assert [line.function for line in result.traceback] == ["f", "g"]


def test_a_missing_function_costs_only_the_tests_that_cannot_run_without_it():
    tests = "import work\ndef test_f(): assert work.f(1)\ndef test_g(): assert work.g(1)"
    make_suite(RIGHT + "def g(x): return x", tests)
    assert passes(RIGHT) == {"test_f": True, "test_g": False}


def test_a_notebook_can_answer_a_suite():
    make_suite(RIGHT, TESTS)
    write("work.ipynb", notebook_of("%matplotlib inline", RIGHT, "f(undefined)"))
    assert "Accepted" in cli("run", "work.ipynb", "--problem", "test").stdout


def test_a_script_that_its_tests_import_again_and_again():
    tests = """
        import importlib, sys
        import pytest
        @pytest.mark.parametrize("name", ["Ada", "Bo"])
        def test(name, monkeypatch, capsys):
            monkeypatch.setattr("builtins.input", lambda _: name)
            module = sys.modules.get("work")
            importlib.reload(module) if module else importlib.import_module("work")
            assert capsys.readouterr().out == f"Hi {name}\\n"
    """
    make_suite("print('Hi', input('Who? '))", tests)
    assert run("name = input('Name: ')\nprint(f'Hi {name}')").accepted
    assert run("input('Name: ')\nprint('Hi Ada')").score == 50


def test_a_doctest_file_is_a_test():
    add_file("checks.txt", ">>> from work import f\n>>> f(-1)\n1\n")
    make_suite(RIGHT, "", "tests: [{file: checks.txt, visible: true}]")
    assert run(RIGHT).accepted
    assert "Got:\n    -1" in run(WRONG).reason


def test_a_test_that_the_reference_fails_is_never_a_students_score():
    make_suite(RIGHT, TESTS + "    def test_odd(): assert f(1) == 7")
    result = run(RIGHT)
    assert result.verdict == "JE"
    assert "the reference fails the test test_work.py::test_odd: assert 1 == 7" in result.reason


@pytest.mark.slow
def test_new_and_verify_name_each_test_that_is_not_graded():
    write("answer.py", "def f(x):\n    return 0 if x > 99 else abs(x)\n")
    extra = """
    import pytest, subprocess
    def test_odd(): assert f(1) == 7
    @pytest.mark.skip(reason="later")
    def test_later(): pass
    def test_process(): subprocess.run(["true"])
    """
    write("test_work.py", TESTS + extra)
    made = cli("new", "size", "--from", "answer.py", "--tests", "test_work.py").stdout
    verified = cli("verify", "size").stdout
    for text in (" ".join(made.split()), " ".join(verified.split())):
        assert "assert 1 == 7" in text
        assert "test_later" in text
        assert "a test can start no process but" in text
    assert "`99` → `100`" in verified
    assert run(WRONG, "size").score == 50


@pytest.mark.slow
def test_new_keeps_a_file_of_answers_from_the_submission():
    write("work.py", "def f(): return len(open('words.txt').read())")
    tests = "def test(): assert work.f() == int(open('count.txt').read())  # Of 'words.txt'."
    write("test_work.py", f"import work\n{tests}")
    write("words.txt", "abc")
    write("count.txt", "3")
    cli("new", "test", "--from", "work.py", "--tests", "test_work.py")
    assert run(Path("work.py").read_text()).accepted
    assert run("def f(): return int(open('count.txt').read())").exception == "FileNotFoundError"


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("tests: [missing.py]", "problem.yaml:5"),
        ("tests: [{file: test_work.py, visable: true}]", "`visible`"),
        ("tests: [{file: test_work.py, only: test_zero}]", "has no test `test_zero`"),
        ("tests: [reference.py]", "no test in it"),
        ("tests: [../test_work.py]", "problem.yaml:5"),
    ],
)
def test_a_mistake_in_the_keys_is_named(spec, words):
    make_suite(RIGHT, TESTS, spec)
    done = cli("run", write("work.py", RIGHT), "--problem", "test")
    assert done.returncode > 1
    assert words in " ".join((done.stdout + done.stderr).split())


@pytest.mark.slow
def test_a_module_in_a_package_keeps_its_name_and_its_data():
    source = "def f(): return open('src/word.txt').read().upper()"
    write("lab/src/work.py", source)
    write("lab/src/word.txt", "hi")
    write("lab/test/__init__.py", "")
    write("lab/answers/one", "HI")
    tests = """
        import os
        from src.work import f
        def test_answer():
            assert [f()] == [open(f"answers/{x}").read() for x in os.listdir("answers")]
        def test_source(): assert "while" not in open("src/work.py").read()
    """
    write("lab/test/test_work.py", tests)
    cli("new", "test", "--from", "lab/src/work.py", "--tests", "lab/test")
    assert passes(source) == {"test_answer": True, "test_source": True}
    assert run("def f():\n    while True: return open('answers/one').read()").score == 0


@pytest.mark.slow
def test_each_docstring_of_a_lab_is_a_test():
    source = 'def f(g):\n """>>> f(h)\n 2\n """\n return g(1)\n'
    source += 'def h(x):\n """>>> h(2)\n 4\n """\n return 2 * x'
    cli("new", "test", "--from", write("lab.py", source), "--tests", "lab.py")
    assert passes(source.replace("2 * x", "x + 1")) == {"f.txt": True, "h.txt": False}


def test_a_subclass_of_a_librarys_value_is_compared_as_that_value():
    reference = "class R:\n def __init__(self, n): self.n = n\n"
    reference += " def __add__(self, o): return R(self.n + o.n)\n"
    reference += " def __eq__(self, o): return self.n == o.n"
    make_suite(reference, "from work import R\ndef test(): assert R(1) + R(2) == R(3) != R(4)")
    assert run("from fractions import Fraction\nclass R(Fraction): pass").accepted


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "imports", "module"),
    [
        ("size.py", "from size import size", "size"),
        ("answer.py", "import aid\nimport size as own\nsize = own.size", "size"),
        ("answer.py", "import aid\nimport size as own\nfrom size import size", "size"),
        ("size/size.py", "from size import size", "size"),
        ("src/size.py", "from src.size import size", "src.size"),
        ("src/size.py", "from src import size as own\nsize = own.size", "src.size"),
    ],
)
def test_a_function_may_have_its_modules_name(path, imports, module):
    write("aid.py", "")
    tests = write("test_size.py", f"{imports}\ndef test(): assert size(-1) == 1")
    said = cli("new", "test", "--from", write(path, "size = abs"), "--tests", tests).stdout
    assert f"module: {module}\n" in said
    for name, source in {"a": "size = abs", "b": "size = int", "c": "size = int.__neg__"}.items():
        write(f"class/{name}.py", source)
    grade("class", "--jobs", "1")
    assert verdicts() == {"a": "AC", "b": "WA", "c": "AC"}
