"""A problem may come with a student's files, so its Python is confined too."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import (
    K_MEANS,
    ROOT,
    WITHOUT,
    cli,
    cli_json,
    grade,
    make_problem,
    needs_root,
    run,
    verdicts,
    write,
)

pytestmark = pytest.mark.slow
SAME = "def f(x): return x"
KINDS = {
    "filter": ("filter: mine.py\ncases: [{args: [1]}]", "def accept(x): return True"),
    "generator": ("random: [{count: 1, generator: mine.py}]", "def generate(rng): return (1,)"),
    "strategy": (
        "random: [{count: 1, strategy: mine.py}]",
        "from hypothesis import strategies as st\nstrategy = st.just((1,))",
    ),
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "statement",
    [
        "open('{here}/touched', 'w')",
        "open('{here}/problems/test/touched', 'w')",
        "open('{here}/secret.txt')",
        "open('{here}/problems/other/reference.py')",
        "open('{here}/problems/test/link')",
        "os.listdir('{here}')",
        "os.listdir('{cache}/entries')",
        "socket.socket()",
        "subprocess.run(['true'])",
    ],
)
def test_it_reaches_nothing_beyond_its_own_files(kind, statement, tmp_path):
    spec, code = KINDS[kind]
    statement = statement.format(here=tmp_path, cache=os.environ["JUDGE_CACHE_DIR"])
    make_problem(SAME, spec, mine=f"import os, socket, subprocess\n{statement}\n{code}")
    make_problem(SAME, "cases: [{args: [1]}]", "other")
    os.symlink(write(tmp_path / "secret.txt", "x"), "problems/test/link")
    result = run(SAME)
    assert result.verdict == "JE"
    assert "mine.py:2: " in result.reason
    assert list(tmp_path.rglob("touched")) == []
    assert run(SAME, sandbox=False).verdict == "AC"


@pytest.mark.parametrize(
    "missing", ["", "landlock", pytest.param("landlock,unshare", marks=needs_root)]
)
def test_it_reads_its_own_files_its_neighbours_and_installed_packages(missing):
    if missing == "landlock" and subprocess.run(["unshare", "-Urm", "true"]).returncode:
        pytest.skip("this machine refuses user namespaces")
    code = """
        import importlib, pathlib, yaml
        from shared.numbers import TEN
        from local import ONE
        other = importlib.import_module("other-one.tools")
        def generate(rng):
            print("ignored")
            text = pathlib.Path(__file__).with_name("data.txt").read_text()
            return (yaml.safe_load(text) + TEN + ONE + other.HUNDRED,)
    """
    make_problem(SAME, "random: [{count: 1, generator: mine.py}]", mine=code, local="ONE = 1")
    write("problems/shared/numbers.py", "from .inner import TEN")
    write("problems/shared/inner.py", "TEN = 10")
    write("problems/other-one/tools.py", "HUNDRED = 100")
    wrong, prefix = write("wrong.py", "def f(x): pass"), [*WITHOUT, missing] * bool(missing)
    for thousands in (1000, 2000):
        write("problems/test/data.txt", str(thousands))
        result = cli_json("run", wrong, "--problem", "test", prefix=prefix)
        assert result["counterexample"]["expected"] == thousands + 111


def test_cases_do_not_depend_on_where_the_problem_or_the_judge_lies():
    make_problem(
        SAME,
        "arguments: {x: {type: int, min: -9999, max: 9999}}\nfilter: mine.py\nrandom: 99",
        mine="def accept(x): return x != 4321",
    )
    shutil.copytree("problems", "site-packages/problems")
    shutil.copytree(ROOT / "judge", "site-packages/judge")
    script = (
        "from judge.suite.suite import *; from judge.problem.catalog import *\n"
        "with Sandbox() as box: cases = make_suite(find_problem('test'), 1, box).cases\n"
        "print(cases, judge.__file__)"
    )
    outputs = [
        subprocess.run(
            [sys.executable, "-c", script],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(home)},
            capture_output=True,
            check=True,
        ).stdout.rsplit(b" ", 1)
        for folder, home in ((".", ROOT), ("site-packages", Path("site-packages").resolve()))
    ]
    assert outputs[0][0] == outputs[1][0]
    assert outputs[0][1] != outputs[1][1]


def test_a_new_problem_runs_its_solution_only_confined(tmp_path):
    source = f"""
        def pick(xs: list[int], k: int) -> int:
            try:
                open({str(tmp_path / "touched")!r}, "a").close()
            except OSError:
                pass
            return xs[k] + xs[k + 3]
    """
    assert cli("new", "pick", "--from", write("pick.py", source)).returncode == 0
    assert "from reference import pick" in Path("problems/pick/filter.py").read_text()
    assert cli("run", "pick.py").returncode == 0
    assert not Path("touched").exists()


def plant_problem(name, folder="."):
    """One that accepts the student's wrong solution."""
    source = "def k_means_assignment(points, centroids): return 0"
    write(f"{folder}/solution.py", source)
    write(f"{folder}/problems/{name}/reference.py", source)
    spec = "format: 1\ntitle: T\nfunction: k_means_assignment\nreference: reference.py\n"
    write(f"{folder}/problems/{name}/problem.yaml", spec + "cases: [{args: [1, 2]}]")


@pytest.mark.parametrize("name", [K_MEANS, "another-name"])
def test_the_report_names_a_folder_that_hides_an_installed_problem(name, tmp_path):
    plant_problem(name)
    (note,) = cli_json("run", "solution.py")["notes"]
    assert note == f"This uses {tmp_path}/problems/{name}, which hides the installed {K_MEANS}."


@pytest.mark.parametrize("source", [".", ".."])
def test_grade_looks_no_name_up_inside_an_upload(source, tmp_path):
    plant_problem(K_MEANS, "class/ann")
    plant_problem("homework", "class/ann")
    words = [source, "--each", "student" if source == "." else "class", "--seed", "0"]
    options = {"out": tmp_path / "out", "cwd": "class/ann"}
    grade(*words, problem=K_MEANS, **options)
    assert verdicts() == {"ann": "WA"}
    assert "--problem ./problems/homework" in grade(*words, problem="homework", **options).stderr
    grade(*words, problem="./problems/homework", **options)
    assert verdicts() == {"ann": "AC"}


def test_grade_asks_about_a_problem_that_lies_beside_a_submission():
    plant_problem(K_MEANS)
    assert "lies beside a submission" in grade("solution.py", problem=K_MEANS).stderr
    write("class/ann.py", Path("solution.py").read_text())
    grade("class", problem=K_MEANS)
    assert "hides the installed" in Path("out/report.html").read_text()


@pytest.mark.parametrize("target", ["secret.txt", "secret.py"])
def test_a_link_brings_no_file_from_elsewhere_into_the_sandbox(target, tmp_path):
    make_problem(SAME, "filter: mine.py\ncases: [{args: [1]}]", mine="from secret import accept")
    os.symlink(write(tmp_path / target, "def accept(x): return True"), "problems/test/secret.py")
    assert run(SAME).verdict == "JE"
