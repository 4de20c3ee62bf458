import json
import re
import stat
import zipfile
from pathlib import Path

import pytest
from support import cli, grade, make_problem, write

from judge.model import CaseResult, Result, Verdict
from judge.report.student_view import for_student

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def a_class(in_an_empty_folder):
    code = "def generate(rng): return (rng.random(),)"
    make_problem("def f(x): return x", "random: [{count: 3, generator: mine.py}]", mine=code)
    write("class/a.py", "import time\ndef f(x): time.sleep(0.02); return x")


def seed_in(out):
    return int(re.search(r"from seed (\d+)", Path(out, "report.html").read_text())[1])


def test_a_folder_draws_a_secret_seed_and_keeps_it():
    for out in ("one", "two"):
        grade("class", out=out)
    first = seed_in("one")
    assert 1 << 50 < first != seed_in("two")
    assert "1 unchanged" in grade("class", out="one").stdout
    assert seed_in("one") == first


def test_a_folder_keeps_the_seed_that_was_chosen_last():
    for seed in (5, 6, 5):
        grade("class", "--seed", seed)
    grade("class")
    assert seed_in("out") == 5


def test_an_autograder_draws_a_secret_seed_and_keeps_it():
    seeds = []
    for name in ("one.zip", "one.zip", "two.zip"):
        cli("gradescope", "test", "--out", name)
        with zipfile.ZipFile(name) as archive:
            seeds.append(json.loads(archive.read("settings.json"))["seed"])
    assert 1 << 50 < seeds[0] == seeds[1] != seeds[2]


def test_feedback_holds_no_seed_and_no_time_of_a_hidden_case():
    grade("class", "--seed", 48151)
    feedback = Path("out/feedback/a.txt").read_text()
    assert "3 cases passed" in feedback
    assert re.findall(r"48151|\bms\b", feedback) == []


def test_other_users_of_the_machine_can_read_no_result():
    grade("class")
    cli("gradescope", "test", "--out", "out/autograder.zip")
    assert [
        path for path in Path("out").iterdir() if stat.S_IMODE(path.stat().st_mode) & 0o77
    ] == []


def test_a_student_is_shown_only_the_listed_fields():
    marked = Result(*(f"<{name}>" for name in Result._fields))
    hidden = CaseResult("name", "group", False, Verdict.WA, 4.5, "<reason>")
    shown = repr(for_student(marked._replace(verdict=Verdict.WA, cases=(hidden,))))
    allowed = "problem submission score sandbox time_limit_ms confined max_score groups"
    further = "test hints notes from_hidden_case test"  # A hidden test's name is in the reason.
    assert re.findall(r"<(\w+)>", shown) == [*allowed.split(), *further.split()]
    assert "4.5" not in shown
