import json
import os
import pty
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
from support import COMMAND, K_MEANS, LAST_TIE, RIGHT, SAMPLES, cli, cli_json, make_problem, write


@pytest.mark.parametrize(
    ("words", "code"),
    [
        (["run", RIGHT], 0),
        (["run", LAST_TIE], 1),
        (["run", "missing.py"], 2),
        (["run", "."], 2),
        (["run", RIGHT, "--problem", "k-means-asignment"], 2),
        (["run", RIGHT, "--seed", "x"], 2),
        (["frobnicate"], 2),
    ],
)
def test_exit_codes(words, code):
    done = cli(*words)
    assert done.returncode == code
    assert done.stderr.count("\n") == (code == 2)


def test_a_judge_error_exits_with_3():
    make_problem("def f(): 1 / 0", "cases: [{args: []}]")
    done = cli("run", write("mine.py", "def f(): pass"), "--json")
    assert done.returncode == 3
    assert json.loads(done.stdout)["score"] is None


@pytest.mark.parametrize(
    "words",
    [[RIGHT, "--growth"], [LAST_TIE], [SAMPLES / "compile_error/missing_colon.py"]],
)
def test_json_follows_its_schema(words):
    result = cli_json("run", *words)
    jsonschema.validate(result, json.loads(cli("schema", "result").stdout))
    assert result["problem"] == K_MEANS
    assert ("growth" in result) == ("--growth" in words)


def test_json_holds_values_that_json_lacks():
    make_problem("def f(x): return x", "cases: [{call: \"f((1, float('nan')))\"}]")
    example = cli_json("run", write("mine.py", "def f(x): return 0"))["counterexample"]
    assert example["args"] == {"x": {"python": "(1, float('nan'))"}}


def test_the_problem_is_told_from_the_code():
    near = cli_json("run", write("a.py", "def kmeans_assignment(a, b): pass"))
    assert near["problem"] == K_MEANS
    assert "nearest" in near["notes"][0]
    assert "--problem" in cli("run", write("b.py", "def hello(): pass")).stderr


def on_a_terminal(**environment):
    ours, theirs = pty.openpty()
    subprocess.run(
        [*COMMAND, "run", RIGHT], stdout=theirs, env=os.environ | {"TERM": "xterm"} | environment
    )
    text = os.read(ours, 4096).decode()
    os.close(ours)
    os.close(theirs)
    return text


def test_colour_is_for_terminals_that_want_it():
    assert "\x1b[" in on_a_terminal()
    assert "\x1b" not in on_a_terminal(NO_COLOR="1") + cli("run", RIGHT).stdout


HOSTILE = r"""
    def f():
        print("\x1b[2J\r\x9b\u202e</failure>\0")
        raise ValueError("\x1b]0;title\x07\ud800")
"""


def test_a_submissions_text_stays_text():
    make_problem("def f(): return 1", "cases: [{args: []}]")
    done = cli("run", write("mine.py", HOSTILE), "--junit", "out.xml")
    assert done.stdout.replace("\n", "").isprintable()
    assert r"\x1b[2J" in ElementTree.parse("out.xml").find(".//error").text


def test_junit_counts_failures_and_skips():
    cli("run", LAST_TIE, "--junit", "out.xml")
    suite = ElementTree.parse("out.xml").find("testsuite")
    names = [case.get("name") for case in suite]
    assert int(suite.get("tests")) == len(names) == len(set(names))
    assert int(suite.get("failures")) == len(suite.findall(".//failure")) == 2
    assert int(suite.get("skipped")) == len(suite.findall(".//skipped")) > 0


def test_junit_keeps_to_what_jenkins_allows():
    cli("run", LAST_TIE, "--junit", "out.xml")
    root = ElementTree.parse("out.xml").getroot()
    assert set(root.attrib) == {"tests", "failures", "errors", "time"}
    assert {len(one.get("time").partition(".")[2]) for one in root.iterfind(".//*[@time]")} == {3}


def test_a_narrow_encoding_does_not_stop_the_report():
    done = cli("run", RIGHT, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0
    assert "Accepted" in done.stdout


def test_a_students_folder_cannot_shadow_the_judges_imports():
    write("random.py", "raise SystemExit(9)")
    write("msgpack.py", "raise SystemExit(9)")
    assert cli("run", RIGHT, "--seed", "77").returncode == 0


def test_the_starter_can_be_written_to_a_new_file():
    assert cli("show", K_MEANS, "--starter", "--out", "mine.py").returncode == 0
    assert Path("mine.py").read_text() == cli("show", K_MEANS, "--starter").stdout
    write("mine.py", "my work")
    assert cli("show", K_MEANS, "--starter", "--out", "mine.py").returncode == 2
    assert Path("mine.py").read_text() == "my work"


def test_list_and_show():
    make_problem("def f(): return 1", "cases: [{args: [], expect: 1}]")
    names = [line.split()[0] for line in cli("list").stdout.splitlines()]
    assert names[1] == K_MEANS
    assert names[-1] == "test"
    statement = cli("show", K_MEANS).stdout
    assert "‖xᵢ - μⱼ‖²" in statement
    assert "[0, 0, 1, 1]" in statement
    assert ">>>" not in cli("show", "test").stdout
    assert "zip" in cli("show", K_MEANS, "--hints").stdout
    assert "WCSS" in cli("show", K_MEANS, "--theory").stdout
    starter = write("mine.py", cli("show", K_MEANS, "--starter").stdout)
    assert cli_json("run", starter)["score"] == 0


def test_show_gives_an_examples_answer_and_a_tables_cells():
    page = (
        "statement: |\n  | Sign | Means | Or |\n  |---|---|---|\n  | `a \\| b` | either | more |\n"
    )
    make_problem("def f(x): return x * x", page + "cases: [{args: [3], visible: true}]")
    shown = cli("show", "test").stdout
    assert ">>> f(3)\n    9\n" in shown
    assert "a | b   either   more" in shown


def test_show_gives_what_an_argument_becomes():
    make_problem(
        "def f(x): x.sort()",
        "in_place: [x]\ncases: [{args: [[2, 1]], expect: null, visible: true}]",
    )
    assert ">>> f([2, 1])\n    # x is now [1, 2]\n" in cli("show", "test").stdout


def test_show_loses_no_character_of_a_statement():
    text = "Give 2*3*4 from __init__, *soon*: $$x^2$$\n\n>>> g(2)"
    make_problem("def f(): return 1", f"statement: {json.dumps(text)}\ncases: [{{args: []}}]")
    assert "Give 2*3*4 from __init__, soon: x²\n\n>>> g(2)" in cli("show", "test").stdout
