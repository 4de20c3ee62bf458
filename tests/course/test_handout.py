"""A handout lets a student test at home, and gives nothing away."""

import base64
import json
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from small_course import DOUBLE, HALF_RIGHT, NEGATE, write_course
from suites_support import make_suite
from support import K_MEANS, LAST_TIE, ROOT, cli, cli_json, make_open_problem, write

from judge.model import arguments_of

pytestmark = pytest.mark.slow


def everything_in(folder):
    return "".join(path.read_text() for path in Path(folder).rglob("*") if path.is_file())


def test_it_holds_no_reference_and_no_hidden_case():
    write_course()
    for week in (1, 2):
        cli("handout", f"hw{week}.yaml", "--out", f"home/{week}")
    text = everything_in("home")
    assert [one for one in ("2 * x", "-x", "upper", "876", "unseen", "seed") if one in text] == []
    answers = json.loads(Path("home/1/.judge/problems/double/answers.json").read_text())
    inputs = [arguments_of(base64.b64decode(case["script"])) for case in answers["cases"]]
    assert [3] in inputs
    assert [-876] not in inputs
    assert "double(3)\n6" in Path("home/1/double.md").read_text()


def test_a_student_gets_a_small_counterexample_and_their_points():
    write_course()
    cli("handout", "hw1.yaml", "--out", "home")
    write("home/any name.py", HALF_RIGHT + NEGATE)
    result = cli_json("run", "any name.py", cwd="home")
    assert result["total"] == 25
    assert result["results"][0]["counterexample"]["args"]["x"] < 0
    assert "use the problem itself" in cli("verify", "double", cwd="home").stderr


@pytest.mark.parametrize(
    "name",
    [K_MEANS, "k-means-class", "k-means-program", "k-means-summary", "k-means-best-of-starts"],
)
def test_each_kind_of_problem_can_be_tried_at_home(name):
    cli("handout", name, "--out", "home")
    assert cli("run", ROOT / "problems" / name / "reference.py", cwd="home").returncode == 0
    (starter,) = Path("home").glob("*.py")
    assert cli_json("run", starter.name, cwd="home")["verdict"] in ("WA", "RE")
    secrets = [
        *(ROOT / "problems" / name).glob("mistakes/*.py"),
        ROOT / "problems" / name / "reference.py",
    ]
    assert [path for path in secrets if path.read_text() in everything_in("home")] == []
    if name == K_MEANS:
        assert len(cli_json("run", LAST_TIE, cwd="home")["counterexample"]["call"]) < 120


def test_only_files_of_visible_tests_are_handed_out():
    shown = "from work import f\ndef test_one(): assert f(1) == 1"
    spec = "tests: [test_work.py, {file: test_shown.py, visible: true}]"
    make_suite("def f(x): return abs(x)", shown.replace("(1)", "(-1)"), spec, test_shown=shown)
    cli("handout", "test", "--out", "home")
    assert "f(-1)" not in everything_in("home")
    assert "assert None == 1" in cli("run", "work.py", cwd="home").stdout
    assert cli("run", write("work.py", "def f(x): return x").resolve(), cwd="home").returncode == 0


def test_one_line_checks_an_answer_inside_a_notebook():
    write("problems/test/data.txt", "3 4")
    reference = "total = sum(map(int, open('data.txt').read().split()))"
    make_open_problem(reference, "files: [data.txt]\ncases: [{steps: total, visible: true}]")
    cli("handout", "test", "--out", "home")
    notebook = json.loads(Path("home/solution.ipynb").read_text())
    check = "".join(notebook["cells"][-1]["source"])
    cells = ["%pwd", "total = 1", check, reference, check]
    session = (
        f"import IPython\nshell = IPython.InteractiveShell.instance()\nfor cell in {cells}: "
        "shell.run_cell(cell, store_history=True)"
    )
    command = ["env", f"IPYTHONDIR={Path.cwd()}", sys.executable, "-c", session]
    said = subprocess.run(command, cwd="home", capture_output=True, text=True).stdout
    assert 0 < said.index("Wrong answer") < said.index("Accepted")
    notebook["cells"][-2]["source"] = reference
    write("home/solution.ipynb", json.dumps(notebook))
    assert cli_json("run", "solution.ipynb", "--problem", "test", cwd="home")["score"] == 100


def test_the_classroom_workflows_command_runs_the_judge_that_comes_along():
    write_course()
    cli("handout", "hw1.yaml", "--out", "home", "--classroom")
    write("home/hw1.py", DOUBLE)
    (job,) = yaml.safe_load(Path("home/.github/workflows/classroom.yml").read_text())[
        "jobs"
    ].values()
    commands = [step["with"]["command"] for step in job["steps"] if "id" in step]
    commands = [one.replace(" python ", f" {sys.executable} ") for one in commands]
    assert [subprocess.run(one, shell=True, cwd="home").returncode for one in commands] == [0, 1]


def test_a_damaged_or_newer_handout_is_named():
    write_course()
    cli("handout", "double", "--out", "home")
    assert "already exists" in cli("handout", "double", "--out", "home").stderr
    for text, words in ('{"format": 2}', "needs a newer judge"), ("[", "is damaged"):
        write("home/.judge/problems/double/answers.json", text)
        assert words in cli("run", "solution.py", cwd="home").stderr


def test_a_problem_with_no_visible_case_does_not_stop_the_others():
    write_course()
    make_suite("def f(): return 1", "from work import f\ndef test(): assert f() == 1")
    write("a.yaml", "format: 1\ntitle: A\nproblems: {double: 3, test: 1}")
    cli("handout", "a.yaml", "--out", "home")
    write("home/a.py", DOUBLE)
    assert cli("run", ".", cwd="home").returncode == 0
    assert "judge run work.py" not in Path("home/README.md").read_text()
