"""For honest code, each test has the outcome that plain pytest gives it."""

import subprocess
import sys
from textwrap import dedent
from xml.etree import ElementTree

import pytest
from suites_support import make_suite, passes
from support import write

pytestmark = pytest.mark.slow

VALUES = """
    import collections, dataclasses, datetime, decimal, enum, fractions

    class Colour(enum.Enum):
        RED = 1
        BLUE = 2

    class Level(enum.IntEnum):
        LOW = 1

    Pair = collections.namedtuple("Pair", "left right")

    @dataclasses.dataclass(frozen=True, order=True)
    class Point:
        x: int
        y: int = 0

    class TooBig(ValueError):
        def __init__(self, size):
            super().__init__(f"{size} is too big")
            self.size = size

    class Stack:
        "A stack."
        made = 0
        def __init__(self, *items):
            self.items = list(items)
            Stack.made += 1
        def push(self, item): self.items.append(item)
        def pop(self): return self.items.pop()
        def __len__(self): return len(self.items)
        def __iter__(self): return iter(self.items[::-1])
        def __eq__(self, other): return self.items == getattr(other, "items", other)
        def __add__(self, other): return Stack(*self.items, *other.items)
        def __repr__(self): return f"Stack({', '.join(map(repr, self.items))})"
        def __enter__(self): return self
        def __exit__(self, kind, error, trace): return kind is KeyError
        @property
        def top(self): return self.items[-1]
        @classmethod
        def of(cls, text): return cls(*text)

    class Bounded(Stack):
        pass

    LIMIT = 10
    def check(size):
        if size > LIMIT:
            raise TooBig(size)
        return size
    def third(x): return x / 3
    def order(items): items.sort()
    def same(x): return x
    def count(text): return collections.Counter(text)
    def upto(n): yield from range(n)
    def apply(f, items): return [f(x) for x in items]
    def adder(n): return lambda x: x + n
    def later(day): return day + datetime.timedelta(days=1)
    def half(): return fractions.Fraction(1, 2), decimal.Decimal("0.5")
    def is_even(n): return n % 2 == 0
    def twice(f):
        def wrapper(*args): return f(f(*args))
        return wrapper
"""
OF_VALUES = """
    import copy, dataclasses, datetime, enum, inspect, types, unittest
    from collections import Counter
    from collections.abc import Iterable
    import pytest
    import work
    from work import *

    @pytest.fixture
    def stack():
        yield Stack(1, 2)

    def test_fixture(stack):
        stack.push(3)
        assert (stack.pop(), len(stack), stack.top, list(stack)) == (3, 2, 2, [2, 1])
    def test_conftest(shared): assert shared.top == "b"
    def test_operators(stack):
        assert stack + Stack(3) == Stack(1, 2, 3) != stack
        assert stack == [1, 2]
        assert 2 in stack and stack and not Stack()
    def test_repr(stack): assert eval(repr(stack)) == stack
    def test_context(stack):
        with stack as inner:
            raise KeyError
        assert inner is stack
    def test_class_attribute():
        before = Stack.made
        Stack()
        assert Stack.made == before + 1
    def test_inheritance():
        assert issubclass(Bounded, Stack) and isinstance(Bounded(), Stack)
        assert type(Bounded.of("a")) is Bounded and isinstance(Stack(), Iterable)
    def test_subclass_in_the_test():
        class Loud(Stack):
            def pop(self): return super().pop().upper()
        assert Loud("a").pop() == "A"
    def test_copies(stack):
        other = copy.deepcopy(stack)
        other.push(1)
        assert len(stack) == 2
    def test_attribute_is_shared(stack):
        stack.items.append(9)
        assert stack.top == 9
    def test_docs(): assert Stack.__doc__ == "A stack." and check.__name__ == "check"
    def test_signature(): assert list(inspect.signature(apply).parameters) == ["f", "items"]
    def test_source(): assert inspect.getsource(third).startswith("def third(x)")
    def test_raises():
        with pytest.raises(TooBig, match="11 is") as caught:
            check(11)
        assert caught.value.size == 11 and isinstance(caught.value, ValueError)
    def test_built_in_error():
        with pytest.raises(IndexError):
            Stack().pop()
    def test_own_error_passes_through():
        class Mine(Exception): pass
        error = Mine("mine")
        def fail(_): raise error
        with pytest.raises(Mine) as caught:
            apply(fail, [1])
        assert caught.value is error
    def test_approx(): assert third(1) == pytest.approx(0.3333, abs=1e-3)
    def test_in_place():
        order(items := [2, 1])
        assert items == [1, 2]
    def test_identity(): assert same(items := [[1]]) is items
    def test_exact_types():
        assert type(count("aa")) is Counter and is_even(2) is True
        assert [type(x).__name__ for x in half()] == ["Fraction", "Decimal"]
    def test_generator():
        assert isinstance(upto(1), types.GeneratorType) and list(upto(3)) == [0, 1, 2]
    def test_callables(): assert apply(lambda x: adder(2)(x), [1]) == [3]
    def test_decorator():
        @twice
        def grow(x): return x + 1
        assert grow(1) == 3
    def test_dates(): assert later(datetime.date(2020, 2, 28)) == datetime.date(2020, 2, 29)
    def test_enum():
        assert Colour(1) is Colour.RED and [c.name for c in Colour] == ["RED", "BLUE"]
        assert issubclass(Colour, enum.Enum) and Level.LOW == 1
    def test_named_tuple(): assert Pair(1, 2) == (1, 2) and Pair(1, 2).right == 2
    def test_dataclass():
        assert sorted({Point(2), Point(1), Point(1)}) == [Point(1), Point(2)]
        assert dataclasses.is_dataclass(Point)
        with pytest.raises(dataclasses.FrozenInstanceError):
            Point(1).x = 2
    def test_patched_constant(monkeypatch):
        monkeypatch.setattr(work, "LIMIT", 20)
        assert check(15) == 15
    @pytest.mark.parametrize("n, even", [(1, False), (2, True), (0, True)])
    def test_many(n, even): assert is_even(n) == even

    class Old(unittest.TestCase):
        @classmethod
        def setUpClass(cls): cls.shared = Stack(5)
        def setUp(self): self.stack = Stack(1)
        def test_set_up(self): self.assertEqual(self.stack.pop() + self.shared.top, 6)
        def test_loose(self): self.assertCountEqual(upto(3), [2, 1, 0])
        def test_almost(self): self.assertAlmostEqual(third(1), 0.33, places=2)
        def test_raises_regex(self): self.assertRaisesRegex(ValueError, "big", check, 99)
        def test_sub_tests(self):
            for n in (0, 2, 4):
                with self.subTest(n=n):
                    self.assertTrue(is_even(n))
"""
CONFTEST = """
    import pytest, work

    @pytest.fixture(scope="session")
    def shared(): return work.Stack.of("ab")
"""
SURROUNDINGS = """
    import logging, os, random, sys, time, warnings
    from random import randint

    def greet(): print("Hello,", input("Name? "))
    def complain(): print("no", file=sys.stderr)
    def total(): return sum(map(int, sys.stdin))
    def first_line(path):
        with open(path) as file:
            return file.readline().strip()
    def save(path, text):
        with open(path, "w") as file:
            file.write(text)
    def roll(): return random.randint(1, 6)
    def roll_again(): return randint(1, 6)
    def wait(): time.sleep(30)
    def fetch(): raise OSError
    def describe(): return f"it is {fetch()}"
    def notify(client): return client.send("hi", urgent=True).code
    def home(): return os.environ["PLACE"]
    def old(): warnings.warn("old", DeprecationWarning)
    def note(): logging.getLogger("work").warning("disk is %s", "full")
    def main():
        if len(sys.argv) < 2:
            sys.exit("usage")
        print(sys.argv[1])

    if __name__ == "__main__":
        print("as a program")
        if sys.argv[1:] in (["a b"], ["x"]):
            greet()
            complain()
            sys.exit(3)
"""
OF_SURROUNDINGS = """
    import contextlib, io, random, runpy, subprocess, sys, unittest
    from unittest import mock
    import pytest
    import work

    def test_input(monkeypatch, capsys):
        monkeypatch.setattr("builtins.input", lambda prompt: "Ada")
        work.greet()
        assert capsys.readouterr().out == "Hello, Ada\\n"
    def test_stdin(monkeypatch, capsys):
        monkeypatch.setattr("sys.stdin", io.StringIO("Bo\\n"))
        work.greet()
        assert capsys.readouterr().out == "Name? Hello, Bo\\n"
    def test_lines_of_stdin():
        with mock.patch("sys.stdin", io.StringIO("1\\n2\\n")):
            assert work.total() == 3
    def test_stderr(capsys):
        work.complain()
        assert capsys.readouterr() == ("", "no\\n")
    def test_capfd(capfd):
        work.complain()
        assert capfd.readouterr().err == "no\\n"
    @mock.patch("builtins.print")
    @mock.patch("builtins.input", side_effect=["Cy"])
    def test_print(asked, printed):
        work.greet()
        printed.assert_called_once_with("Hello,", "Cy")
    def test_redirect():
        with contextlib.redirect_stderr(io.StringIO()) as text:
            work.complain()
        assert text.getvalue() == "no\\n"
    def test_reads(tmp_path):
        (tmp_path / "a.txt").write_text("one\\ntwo")
        assert work.first_line(tmp_path / "a.txt") == "one"
    def test_writes(tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)
        work.save("b.txt", "text")
        assert (tmp_path / "b.txt").read_text() == "text"
    def test_open():
        with mock.patch("builtins.open", mock.mock_open(read_data="x\\ny")) as opened:
            assert work.first_line("nowhere") == "x"
        opened.assert_called_once_with("nowhere")
    def test_open_in_the_module():
        with mock.patch("work.open", create=True, return_value=io.StringIO("z")):
            assert work.first_line("nowhere") == "z"
    def test_library():
        with mock.patch("random.randint", return_value=9):
            assert work.roll() == 9
        assert work.roll() < 7
    def test_library_through_the_module():
        with mock.patch("work.random.randint", return_value=9):
            assert work.roll() == 9
    def test_imported_name():
        with mock.patch.object(work, "randint", return_value=9):
            assert work.roll_again() == 9
    def test_seed():
        random.seed(4)
        wanted = [random.randint(1, 6) for _ in range(9)]
        random.seed(4)
        assert [work.roll() for _ in range(9)] == wanted
    def test_sleep():
        with mock.patch("time.sleep") as sleep:
            work.wait()
        sleep.assert_called_once_with(30)
    def test_own_function():
        with mock.patch("work.fetch", return_value="sunny"):
            assert work.describe() == "it is sunny"
    def test_mock():
        client = mock.Mock()
        client.send.return_value.code = 200
        assert work.notify(client) == 200
        client.send.assert_called_once_with("hi", urgent=True)
    def test_environment(monkeypatch):
        monkeypatch.setenv("PLACE", "here")
        assert work.home() == "here"
    def test_warning():
        with pytest.warns(DeprecationWarning, match="old"):
            work.old()
    def test_log(caplog):
        work.note()
        assert caplog.record_tuples == [("work", 30, "disk is full")]
    def test_exit(monkeypatch):
        monkeypatch.setattr(sys, "argv", ["work.py"])
        with pytest.raises(SystemExit, match="usage"):
            work.main()
    def test_program(capsys):
        runpy.run_module("work", run_name="__main__")
        assert capsys.readouterr().out == "as a program\\n"
    def test_as_a_process():
        command = [sys.executable, "-u", "work.py", "a b"]
        done = subprocess.run(command, input="Di", capture_output=True, text=True)
        assert (done.stdout, done.stderr) == ("as a program\\nName? Hello, Di\\n", "no\\n")
        assert done.returncode == 3
    def test_through_pipes():
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        with subprocess.Popen([sys.executable, "work.py", "x"], **pipes) as process:
            process.stdin.close()
            assert b"EOFError" in process.stderr.read()
        assert process.returncode == 1
    def test_source(): assert "while" not in open(work.__file__).read()

    class Logs(unittest.TestCase):
        def test_assert_logs(self):
            with self.assertLogs("work") as logs:
                work.note()
            self.assertEqual(logs.output, ["WARNING:work:disk is full"])
"""
ARRAYS = """
    import numpy as np
    import pandas as pd

    def scale(array): return array.astype(np.float32) * 2
    def clear(array): array[0] = 0
    def mean(array): return array.mean()
    def totals(table): return table.groupby("kind")["size"].sum()
    def widen(table): table["double"] = table["size"] * 2
    def stamp(table): return table.assign(day=pd.to_datetime("2020-01-02"))
"""
OF_ARRAYS = """
    import numpy as np
    import pandas as pd
    import pytest
    from work import *

    @pytest.fixture
    def table(): return pd.DataFrame({"kind": ["a", "b", "a"], "size": [1, 2, 3]})

    def test_close(): np.testing.assert_allclose(scale(np.eye(2)), [[2, 0], [0, 2]])
    def test_dtype(): assert scale(np.eye(2)).dtype == np.float32
    def test_changed():
        clear(array := np.ones(2))
        assert array.tolist() == [0, 1]
    def test_scalar(): assert isinstance(mean(np.ones(2)), np.floating)
    def test_series(table):
        wanted = pd.Series([4, 2], pd.Index(["a", "b"], name="kind"), name="size")
        pd.testing.assert_series_equal(totals(table), wanted)
    def test_table_is_changed(table):
        widen(table)
        assert table["double"].tolist() == [2, 4, 6]
    def test_table(table):
        wanted = table.assign(day=pd.to_datetime("2020-01-02"))
        pd.testing.assert_frame_equal(stamp(table), wanted)
"""
OF_PROPERTIES = """
    from hypothesis import given, strategies as st
    from work import order, same

    @given(st.lists(st.integers()))
    def test_sorted(items):
        wanted = sorted(items)
        order(items)
        assert items == wanted

    @given(st.text() | st.floats(allow_nan=False) | st.dictionaries(st.binary(), st.none()))
    def test_unchanged(value): assert same(value) == value
"""
# For each suite, changes to its solution. Those that come together make one wrong submission.
SUITES = {
    "values": (
        VALUES,
        OF_VALUES,
        {"x / 3": "x // 3", "items.sort()": "sorted(items)", "n % 2 == 0": "n and n % 2 == 0"},
        {"(ValueError)": "(Exception)", "Bounded(Stack)": "Bounded", "[::-1]": ""},
        {"yield from range(n)": "return [*range(n)][::-1]", "x): return x\n": "x): return x[:]\n"},
    ),
    "surroundings": (
        SURROUNDINGS,
        OF_SURROUNDINGS,
        {'"Hello,"': '"Hi,"', ", file=sys.stderr": "", "write(text)": "write(text * 2)"},
        {"urgent=True": "urgent=1 - 1", "sleep(30)": "sleep(0)", ".warning(": ".debug("},
    ),
    "arrays": (ARRAYS, OF_ARRAYS, {"float32": "float64", ".sum()": ".sum().astype(float)"}),
    "properties": (VALUES, OF_PROPERTIES, {"items.sort()": "items.sort(key=abs)"}),
}


def passes_under_pytest(source, files):
    for name, text in {"work": source, **files}.items():
        write(f"plain/{name}.py", text)
    command = [sys.executable, "-B", "-m", "pytest", "--junit-xml=report.xml", "test_work.py"]
    subprocess.run(command, cwd="plain", capture_output=True, timeout=60)
    outcomes = {}
    for case in ElementTree.parse("plain/report.xml").iter("testcase"):
        name = case.get("name")
        outcomes[name] = outcomes.get(name, True) and not len(case)
    return outcomes


@pytest.mark.parametrize("name", SUITES)
def test_each_outcome_is_pytests(name):
    reference, tests, *mistakes = SUITES[name]
    files = {"conftest": CONFTEST} if name == "values" else {}
    packages = "\npackages: [pandas]" if name == "arrays" else ""
    make_suite(reference, tests, "tests: [{file: test_work.py, visible: true}]" + packages, **files)
    for changes in ({}, *mistakes):
        source = dedent(reference)
        for old, new in changes.items():
            assert old in source
            source = source.replace(old, new)
        wanted = passes_under_pytest(source, files | {"test_work": tests})
        assert all(wanted.values()) == (not changes)
        assert passes(source) == wanted
