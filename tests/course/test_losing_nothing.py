import os
import random
import resource
import signal
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import pytest
from support import (
    COMMAND,
    descendants,
    eventually,
    grade,
    grades,
    is_alive,
    make_problem,
    stored,
    verdicts,
    write,
)

pytestmark = pytest.mark.slow
SIZE = 40
EXPECTED = {f"s{at:02}": "AC" if at % 4 else "WA" for at in range(SIZE)}


@pytest.fixture(autouse=True)
def a_class(in_an_empty_folder):
    make_problem("def f(x): return x", "cases: [{args: [1]}, {args: [2]}]")
    for name, verdict in EXPECTED.items():
        result = "x" if verdict == "AC" else "1"
        write(f"class/{name}.py", f"import time\ndef f(x): time.sleep(0.04); return {result}")


def start(**options):
    command = [*COMMAND, "grade", "class", "--problem", "test", "--out", "out", "--jobs", "2"]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, **options)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_the_same_command_resumes_and_nothing_is_left_running(stop):
    # A shell's background job ignores SIGINT, and would pass that on.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with start(stderr=subprocess.DEVNULL, preexec_fn=heed) as judge:
        eventually(lambda: stored() >= 4)
        family = descendants(judge.pid)
        judge.send_signal(stop)
    eventually(lambda: not any(is_alive(pid) for pid, _ in family))
    kept = stored()
    assert len(family) >= 4
    assert 4 <= kept < SIZE
    assert f"({SIZE - kept} judged, {kept} unchanged)" in grade("class").stdout
    assert verdicts() == EXPECTED


@pytest.mark.parametrize("depth", [1, 2, 3], ids=["worker", "fork server", "sandbox"])
def test_no_student_is_blamed_when_a_part_is_killed(depth):
    rng, kills = random.Random(depth), 0
    with start() as judge:
        for progress in (2, 10, 18, 26):
            eventually(lambda: stored() >= progress)  # noqa: B023
            time.sleep(rng.random() / 30)
            for pid in [pid for pid, at in descendants(judge.pid) if at == depth][:1]:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
                    kills += 1
    assert judge.returncode == 0
    assert kills > 0
    assert verdicts() == EXPECTED
    assert {row["score"] for row in grades()} == {"50", "100"}


def test_a_full_disk_stops_the_run_and_loses_nothing():
    grade("class/s00.py")
    before = Path("out/grades.csv").read_bytes()
    limit = resource.RLIMIT_FSIZE, (200_000, resource.RLIM_INFINITY)
    done = grade("class", preexec_fn=lambda: resource.setrlimit(*limit))
    assert done.returncode == 3
    assert "run the same command again" in done.stderr
    assert Path("out/grades.csv").read_bytes() == before
    assert grade("class").returncode == 0
    assert verdicts() == EXPECTED


def test_two_runs_on_one_folder_take_turns():
    with ThreadPoolExecutor(2) as pool:
        runs = list(pool.map(lambda _: grade("class"), range(2)))
    assert sorted("(0 judged" in done.stdout for done in runs) == [False, True]
    assert stored() == SIZE
    assert verdicts() == EXPECTED


def test_only_changes_are_judged_and_moved_scores_are_listed():
    grade("class")
    write("class/s00.py", "def f(x): return x")
    assert "(1 judged, 39 unchanged)" in grade("class").stdout
    make_problem("def f(x): return x", "cases: [{args: [1]}]")
    report = grade("class").stdout
    assert report.count("50 → 100") == 9
    assert "s04, test: 50 → 100" in report


def test_a_judge_error_never_replaces_a_score_or_counts_as_0():
    grade("class")
    write("problems/test/reference.py", "def f(x): 1 / 0")
    write("class/new.py", "def f(x): return x")
    assert grade("class").returncode == 3
    assert verdicts() == EXPECTED | {"new": "JE"}
    assert [row["score"] for row in grades()][:3] == ["", "50", "100"]


def test_no_temporary_file_is_left(tmp_path):
    os.mkdir("scratch")
    grade("class", env=os.environ | {"TMPDIR": str(tmp_path / "scratch")})
    assert verdicts() == EXPECTED
    assert os.listdir("scratch") == []
    assert list(Path("out").rglob("*.tmp")) == []


@pytest.mark.parametrize(
    ("change", "words"),
    [("PRAGMA user_version = 99", "newer judge"), ("PRAGMA application_id = 1", "another program")],
)
def test_a_database_that_is_not_ours_to_change_is_left_alone(change, words):
    grade("class/s00.py")
    with closing(sqlite3.connect("out/results.sqlite")) as database:
        database.execute(change)
    done = grade("class")
    assert done.returncode == 2
    assert words in done.stderr
    assert stored() == 1


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE submissions SET source = CAST(source || x'ff' AS TEXT) WHERE filename = 's01.py'",
        "UPDATE submissions SET source = source || ' ' WHERE filename = 's01.py'",
        "UPDATE results SET result = x'00' WHERE verdict = 'AC'",
    ],
)
def test_a_damaged_record_is_named_and_costs_no_grade(damage):
    grade("class/s00.py", "class/s01.py")
    with closing(sqlite3.connect("out/results.sqlite")) as database, database:
        database.execute(damage)
    done = grade("class/s00.py", "class/s01.py")
    assert done.returncode == 2
    assert verdicts() == {"s00": "WA", "s01": "AC"}
    assert "s01: Its record in the database is damaged" in done.stdout
    assert done.stderr.startswith("out/results.sqlite: the database is damaged")
    assert "time.sleep" not in done.stderr


def test_a_damaged_file_is_refused_as_such():
    grade("class/s00.py")
    with open("out/results.sqlite", "r+b") as file:
        file.seek(8192)
        file.write(b"\xff" * 8192)
    done = grade("class/s00.py")
    assert done.returncode == 2
    assert "damaged" in done.stderr
    assert "same command" not in done.stderr
