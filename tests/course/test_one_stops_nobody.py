"""Whatever fails for one student, the others get their grades, and that student is named."""

import os
import signal
from contextlib import closing
from pathlib import Path

import pytest
from support import descendants, grade, make_problem, verdicts, write

from judge import JudgeError
from judge.cli import grade as command
from judge.cli.main import parse_options
from judge.course import class_run, outputs
from judge.model import Job, Submission
from judge.problem.catalog import find_problem
from judge.report.html import templates
from judge.sandbox.sandbox import Sandbox
from judge.suite.suite import make_suite
from judge.workers import watchdog
from judge.workers.cores import default_jobs, usable_cores
from judge.workers.worker import Worker

RIGHT = "def f(x): return x"


@pytest.fixture(autouse=True)
def a_class(in_an_empty_folder):
    make_problem(RIGHT, "cases: [{args: [1], visible: true}]")
    write("class/fine.py", RIGHT)
    write("class/odd.py", "def f(x): return 'odd'")


def grade_here():
    return command.main(parse_options(["grade", "class", "--problem", "test", "--out", "out"]))


def failing_for_odd(function, instead=lambda *_: 1 / 0):
    def call(*arguments, **options):
        is_odd = "'odd'" in repr(arguments) and "could not be shown" not in repr(arguments)
        return (instead if is_odd else function)(*arguments, **options)

    return call


def test_an_array_of_impossible_characters_is_a_wrong_answer():
    write("class/odd.py", "import numpy as np\ndef f(x): return np.array([-1]).view('U1')")
    assert grade("class").returncode == 0
    assert verdicts() == {"fine": "AC", "odd": "WA"}


@pytest.mark.parametrize("step", ["reading", "storing"])
def test_an_upload_that_the_judge_fails_on_has_no_score(step, monkeypatch, capsys):
    def unstorable(*_):
        return [class_run.Choice(Submission("odd.py", "# \ud800"))]

    trouble = [unstorable] * (step == "storing")
    monkeypatch.setattr(
        class_run, "choose_files", failing_for_odd(class_run.choose_files, *trouble)
    )
    with pytest.raises(JudgeError, match="1 submission could not be judged"):
        grade_here()
    assert verdicts() == {"fine": "AC", "odd": "JE"}
    assert "odd: The upload could not be" in capsys.readouterr().out


@pytest.mark.parametrize("step", ["feedback", "page"])
def test_a_result_that_cannot_be_shown_keeps_its_grade(step, monkeypatch, capsys):
    if step == "feedback":
        monkeypatch.setattr(outputs, "feedback_text", failing_for_odd(outputs.feedback_text))
    else:
        parts = templates().get_template("parts.html").module
        monkeypatch.setattr(parts, "student_row", failing_for_odd(parts.student_row))
    assert grade_here() == 0
    assert verdicts() == {"fine": "AC", "odd": "WA"}
    assert "odd: Its details cannot be shown" in capsys.readouterr().out
    assert "Wrong answer" in Path("out/feedback/odd.txt").read_text()


def test_a_feedback_file_that_cannot_be_written_is_named():
    os.makedirs("out/feedback/odd.txt")
    assert "odd: out/feedback/odd.txt: cannot write" in grade("class").stdout
    assert verdicts() == {"fine": "AC", "odd": "WA"}


def judged_by(worker, source):
    with Sandbox() as sandbox:
        suite = make_suite(find_problem("test"), 0, sandbox)
    return worker.judge(Job(suite.id, Submission("a.py", source)), suite.to_bytes())


def test_the_watchdog_ends_a_job_that_computes_too_long(monkeypatch):
    monkeypatch.setattr(watchdog, "MAX_CPU_SECONDS", 0.2)
    with closing(Worker()) as worker:
        costly = judged_by(worker, RIGHT + "\nx = [1]" * 100_000)
        assert costly.verdict == "JE"
        assert costly.score is None
        assert "too long" in costly.reason
        monkeypatch.setattr(watchdog, "MAX_CPU_SECONDS", 30)
        assert judged_by(worker, RIGHT).verdict == "AC"


def test_the_watchdog_replaces_a_worker_that_stands_still(monkeypatch):
    others = set(descendants(os.getpid()))
    with closing(Worker()) as worker:
        judged_by(worker, RIGHT)
        (pid,) = (pid for pid, depth in set(descendants(os.getpid())) - others if depth == 1)
        monkeypatch.setattr(watchdog, "MAX_STILL_SECONDS", 2)
        os.kill(pid, signal.SIGSTOP)
        assert judged_by(worker, RIGHT).verdict == "AC"


@pytest.mark.parametrize(
    ("groups", "files", "is_limited"),
    [
        ("0::/", {"cpu.max": "50000 100000"}, True),
        ("0::/a/b", {"a/cpu.max": "100000 100000", "a/b/cpu.max": "max 100000"}, True),
        (
            "3:cpu,cpuacct:/docker/1",
            {"cpu/cpu.cfs_quota_us": "50000", "cpu/cpu.cfs_period_us": "100000"},
            True,
        ),
        ("3:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, False),
        ("0::/", {"cpu.max": "max 100000"}, False),
    ],
)
def test_the_default_number_of_jobs_keeps_to_a_cpu_quota(groups, files, is_limited):
    write("root/proc/self/cgroup", groups)
    for name, text in files.items():
        write(f"root/sys/fs/cgroup/{name}", text)
    assert default_jobs("root") == (1 if is_limited else len(usable_cores()))
