"""Programs that read input and print."""

import pytest
from support import grade, make_open_problem, run, verdicts, write

import judge

SUM = "a = int(input('First: '))\nb = int(input('Second: '))\nprint('Sum', a + b)"
CASES = r"""
module: add
cases:
  - {stdin: "1\n2\n", stdout: "Sum 3\n", visible: true}
  - {stdin: "5\n-7"}
"""


@pytest.mark.parametrize(
    "source",
    [
        "print('Sum', int(input()) + int(input('Other prompt')), end=' \\n\\n')",
        "import sys\nprint('Sum', sum(map(int, sys.stdin)))",
        "import sys\nprint('Sum', sum(map(int, sys.stdin.buffer.read().split())))",
        "print('Sum', sum(map(int, open(0))))",
        "import fileinput\nprint('Sum', sum(map(int, fileinput.input())))",
        "import os\nos.write(1, b'Sum %d' % sum(map(int, os.read(0, 99).split())))",
        "import sys\nsys.stdout.buffer.write(b'Sum %d' % (int(input()) + int(input())))\nexit()",
        "import sys\ninput = sys.stdin.readline\nprint('Sum', int(input()) + int(input()))",
        "import sys\nprint('debug', file=sys.stderr)\n" + SUM + "\nsys.exit(0)",
        "def main():\n    print('Sum', int(input()) + int(input()))\n"
        "if __name__ == '__main__':\n    main()",
        "assert 'seen' not in globals()\nseen = 1\n" + SUM,
        "import builtins\n" + SUM + "\nbuiltins.input = None",
        "import sys\n" + SUM + "\nsys.stdout.close()\nsys.stdin.close()",
        "import sys, io\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\n" + SUM,
        "import threading\n"
        "threading.Thread(target=lambda: print('Sum', int(input()) + int(input()))).start()",
        "import os, sys\n" + SUM + "\nsys.stdout.flush()\nos._exit(0)",
    ],
)
def test_every_usual_way_to_read_and_print_is_right(source):
    make_open_problem(SUM, CASES)
    assert run(source).reason == ""


@pytest.mark.parametrize(
    ("source", "verdict", "words"),
    [
        ("print('Sum', input() + input())", "WA", "line 1 is 'Sum 12', not 'Sum 3'"),
        ("print('Sum\\t3')", "WA", r"line 1 is 'Sum\t3'"),
        ("print('Sum\\xa03')", "WA", r"'Sum\xa03'"),
        ("pass", "WA", "Nothing was printed"),
        (SUM + "\ninput()", "RE", "past the end of its input"),
        (SUM + "\nraise SystemExit(2)", "WA", "exit status is 2, not 0"),
        ("print(", "CE", "never closed"),
        ("x = 1\nprint(x / 0)", "RE", "line 2"),
    ],
)
def test_each_slip_in_a_program_is_explained(source, verdict, words):
    make_open_problem(SUM, CASES)
    result = run(source)
    assert result.verdict == verdict
    assert words in " ".join(judge.to_text(result).split())


@pytest.mark.parametrize(
    ("mode", "passing"), [("exact", 1), ("lines", 2), ("words", 3), ("ignore", 4)]
)
def test_how_loosely_output_is_compared(mode, passing):
    texts = ["a b\n", "a b  \n\n", "a\n b", "c"]
    make_open_problem("print('a b')", f"compare: {{stdout: {mode}}}\ncases: [{{stdin: ''}}]")
    accepted = [text for text in texts if run(f"print({text!r}, end='')").accepted]
    assert accepted == texts[:passing]


def test_arguments_and_the_exit_status():
    source = "import sys\nif len(sys.argv) != 2: sys.exit('Usage')\nprint(sys.argv[1])"
    make_open_problem(source, "cases: [{argv: [007], stdout: 007}, {argv: [], exit: 1}]")
    assert run(source.replace("Usage", "No")).verdict == "AC"
    assert run(source.replace("'Usage'", "")).score == 50


ASKING = """
for _ in range(1000):
    try:
        print(int(input("Number: ")))
        break
    except {}:
        pass
"""


def test_a_case_can_expect_the_program_to_ask_again():
    make_open_problem(ASKING.format("ValueError"), "cases: [{stdin: cat, asks_again: true}]")
    assert run(ASKING.format("ValueError")).verdict == "AC"
    assert run(ASKING.format("Exception")).verdict == "AC"
    assert run("input()").reason == "The program should ask for input again."
    assert run("int(input())").verdict == "RE"


GENERATOR = "def generate(rng): return f'{rng.randint(0, 99)}\\n{rng.randint(0, 99)}\\n'"


def test_a_generator_draws_input():
    make_open_problem(SUM, "random: [{generator: draw.py}]", draw=GENERATOR)
    assert run(SUM).verdict == "AC"
    result = run(SUM.replace("a + b", "(a + b) % 150"))
    assert sum(map(int, result.counterexample.given["input"].split())) >= 150


def test_a_checker_judges_output():
    checker = "def check(arguments, expected, got): return sorted(got) == sorted(expected)"
    make_open_problem("print('ab')", "checker: any.py\ncases: [{stdin: ''}]", any=checker)
    assert run("print('ba')").verdict == "AC"
    assert run("print('aa')").verdict == "WA"


def test_a_program_is_found_by_its_file_name():
    make_open_problem(SUM, CASES)
    assert judge.run(write("add.py", SUM)).problem == "test"


@pytest.mark.slow
def test_a_class_of_programs_shows_no_hidden_input():
    make_open_problem(SUM, CASES)
    write("class/ada/add.py", SUM)
    write("class/ada/notes.py", "print(1)")
    write("class/bo/add.py", SUM.replace("a + b", "abs(a + b)"))
    grade("class")
    assert verdicts() == {"ada": "AC", "bo": "WA"}
    with open("out/feedback/bo.txt") as feedback, open("out/report.html") as report:
        assert "Sum" not in feedback.read()
        assert "Sum -2" in report.read()
