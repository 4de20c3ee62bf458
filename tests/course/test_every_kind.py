"""One class answers every kind of problem, while parts of the judge are killed."""

import os
import signal
import subprocess
from contextlib import suppress

import pytest
from suites_support import make_suite
from support import (
    COMMAND,
    descendants,
    eventually,
    grades,
    is_alive,
    make_open_problem,
    stored,
    write,
)

pytestmark = pytest.mark.slow
SIZE = 16
SOURCES = {
    "double": "def double(x): return 1 + x + x",
    "box": "class Box:\n    def size(self): return 1",
    "shout": "print(input().upper(), 1)",
    "save": "def save():\n    with open('out.txt', 'w') as file: file.write('1')",
    "table": "def table(rows): return rows + 1",
    "answer": "answer = 1 + 5",
    "work": "def f(): return 1",
}
SPECS = {
    "double": "function: double\ncases: [{args: [3]}]",
    "box": "cases: [{steps: Box().size()}]",
    "shout": "cases: [{stdin: hi}]",
    "save": "cases: [{steps: save()}]",
    "table": "function: table\npackages: [pandas]\ncases: [{call: 'table(pd.Series([3]))'}]",
    "answer": "cases: [{steps: answer}]",
}


@pytest.fixture(autouse=True)
def a_class(in_an_empty_folder):
    for name, spec in SPECS.items():
        make_open_problem(SOURCES[name], f"module: {name}\n{spec}", name)
    make_suite(SOURCES["work"], "from work import f\ndef test(): assert f() == 1")
    points = ", ".join(f"{name}: 10" for name in (*SPECS, "test"))
    write("hw.yaml", f"format: 1\ntitle: All\nproblems: {{{points}}}")
    for at in range(SIZE):
        for name, source in SOURCES.items():
            write(
                f"class/s{at:02}/{name}.py", source.replace("1", "1" if at % 4 else "2") + f"#{at}"
            )
    os.mkdir("scratch")


def start():
    command = [*COMMAND, "grade", "class", "--assignment", "hw.yaml", "--out", "out", "--jobs", "2"]
    environment = os.environ | {"TMPDIR": os.path.abspath("scratch")}
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment)


def await_results(judge, count):
    eventually(lambda: stored() >= count or judge.poll() is not None)


@pytest.mark.parametrize("depth", [1, 2, 3], ids=["worker", "fork server", "sandbox"])
def test_each_grade_is_right_and_nothing_is_left(depth):
    seen = set()
    for _ in SOURCES:
        with start() as judge:
            await_results(judge, stored() + 2)
            seen |= set(family := descendants(judge.pid))
            for pid in [pid for pid, at in family if at == depth]:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            await_results(judge, stored() + 6)
            judge.kill()
    assert depth in {at for _, at in seen}
    assert start().wait() == 0
    scores = ["100" if at % 4 else "0" for at in range(SIZE) for _ in SOURCES]
    assert [row["score"] for row in grades()] == scores
    eventually(lambda: not any(is_alive(pid) for pid, _ in seen))
    eventually(lambda: os.listdir("scratch") == [], 10)
