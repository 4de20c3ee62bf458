"""Assignments through `judge grade`: times, rosters, adjustments and gradebooks."""

import csv
import json
import shutil
import zipfile
from pathlib import Path

import pytest
from small_course import DOUBLE, HALF_RIGHT, NEGATE, SHOUT, write_course
from support import cli, grades, make_open_problem, write

from judge.base.errors import InputError
from judge.course.gradescope.autograde import run_autograder
from judge.problem.assignment import read_assignment

pytestmark = pytest.mark.slow
EXPORT = "Student,ID,Section,Week 1 (7),Week 2 (8)\n  Points Possible,,,20,20\n"
EXPORT += '"Student, First",1,A,,\n"Student, Second",2,A,,\n"Student, Third",3,A,,\n'


@pytest.fixture(autouse=True)
def course():
    write_course()


def grade(*words, week=1):
    return cli("grade", *words, "--assignment", f"hw{week}.yaml", "--out", f"out{week}")


def totals(week=1):
    return {row["id"] or row["student"]: row["total"] for row in grades(f"out{week}")}


def test_two_weeks_from_the_handout_to_the_gradebook():
    write("export.csv", EXPORT)
    for week, file, answer in (1, "hw1.py", DOUBLE + NEGATE), (2, "shout.py", SHOUT):
        assert cli("handout", f"hw{week}.yaml", "--out", f"home{week}").returncode == 0
        assert cli("run", file, cwd=f"home{week}").returncode == 1
        write(f"home{week}/{file}", answer)
        assert cli("run", file, cwd=f"home{week}").returncode == 0
    shutil.copytree("home1", "week1/hw1-one")
    write("week1/hw1-two/mine.py", HALF_RIGHT)
    write("week1/hw1-guest/mine.py", DOUBLE)
    first = ["week1", "--roster", "class.csv", "--gradebook", "export.csv"]
    said = grade(*first).stdout
    assert totals() == {"1": "40", "2": "15", "3": "0"}
    assert "Handed in nothing that counts:\n  Third Student (3)" in said
    assert "Not by a student on the roster, so left out:\n  hw1-guest" in said
    assert "Rename" not in Path("out1/feedback/Second_Student_2.txt").read_text()
    assert [row["verdict"] for row in grades("out1")][-1] == "not submitted"

    cli(
        "adjust", "out1", "second student", "--problem", "double", "--score", 90, "--why", "=unfair"
    )
    cli("adjust", "out1", 3, "--excuse", "--why", "ill")
    assert totals() == {"1": "40", "2": "27", "3": ""}
    for name in ("grades.csv", "report.html", "feedback/Second_Student_2.txt"):
        assert "Score corrected to 90 by " in Path("out1", name).read_text()
    grade(*first)
    write("week2/firststudent_1_901_shout.py", SHOUT)
    write("week2/secondstudent_2_902_shout.py", "print('HI')")
    grade("week2", "--gradebook", "out1/gradebook.csv", week=2)
    rows = list(csv.reader(Path("out2/gradebook.csv").read_text().splitlines()))[2:]
    assert [row[3:] for row in rows] == [["20.00", "20.00"], ["13.50", "10.00"], ["EX", ""]]


def test_a_correction_survives_a_regrade_is_flagged_by_new_work_and_can_be_undone():
    write("class/a.py", HALF_RIGHT)
    grade("class")
    cli("adjust", "out1", "a", "--problem", "double", "--score", 70, "--why", "close", "--by", "TA")
    with open("problems/double/problem.yaml", "a") as file:
        file.write("hints: [Think.]\n")
    assert "New work" not in grade("class").stdout
    write("class/a.py", DOUBLE)
    assert "a: New work has arrived since the score was corrected." in grade("class").stdout
    assert totals() == {"a": "21"}
    assert "undone" in cli("adjust", "out1", "a", "--problem", "double", "--undo").stdout
    assert totals() == {"a": "30"}


def test_a_downloads_times_decide_lateness_and_which_attempt_is_best():
    for who, when, code in [
        ("u1", "2020-03-01-16-59-00", DOUBLE),
        ("u1", "2020-03-04-10-00-00", DOUBLE + "# again"),
        ("u2", "2020-03-01-17-01-00", DOUBLE),
    ]:
        write(f"class/Week 1_{who}_attempt_{when}_hw1.py", code)
    grade("class")
    assert totals() == {"u1": "30", "u2": "27"}
    assert grades("out1")[2]["handed_in"] == "2020-03-01 17:01+01:00"
    cli("extend", "out1", "u2", "--until", "2020-03-01 18:00")
    assert totals() == {"u1": "30", "u2": "30"}
    write("hw1.yaml", Path("hw1.yaml").read_text() + "counts: last\n")
    assert "hw1 has changed" in grade("class").stderr
    assert totals() == {"u1": "21", "u2": "30"}
    Path("class/Week 1_u1_attempt_2020-03-04-10-00-00_hw1.py").unlink()
    grade("class")
    cli("extend", "out1", "u2", "--undo")
    assert totals() == {"u1": "30", "u2": "27"}


def test_it_asks_how_late_work_was_that_is_only_marked_late():
    write("class/first_11_901_a.py", DOUBLE)
    write("class/second_LATE_12_902_a.py", DOUBLE)
    done = grade("class")
    assert done.returncode == 2
    assert "How many days late is the work of second (12)?" in done.stderr
    assert totals() == {"11": "30", "12": ""}
    assert grade("class", "--days-late", 2).returncode == 0
    assert totals() == {"11": "30", "12": "24"}
    cli("adjust", "out1", 12, "--days-late", 1, "--why", "checked")
    assert grade("class").returncode == 0
    assert totals() == {"11": "30", "12": "27"}


def test_a_rosters_unknown_columns_are_named():
    write("class/First Student.py", DOUBLE)
    roster = write("other.csv", "name,student number,Roles\nFirst Student,1,student\n")
    assert "not read: `student number`, `Roles`" in grade("class", "--roster", roster).stderr


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("adjust out1 ab --problem double --score 1 --why x", "did you mean `a`"),
        ("adjust out1 a --problem doble --score 1 --why x", "did you mean `double`"),
        ("adjust out1 a --problem double --score 101 --why x", "from 0 to 100"),
        ("adjust out1 a --problem double --score nan --why x", "from 0 to 100"),
        ("adjust out1 a --problem double --score 1", "--why"),
        ("adjust out1 a --undo", "nothing to undo"),
        ("extend out1 a --until 03/04/2020", "must be a time like"),
        ("extend out1 a --until 2020-01-01", "must end after"),
        ("extend class a --until 2030-01-01", "no results here"),
    ],
)
def test_a_bad_adjustment_changes_nothing(words, complaint):
    write("class/a.py", DOUBLE)
    grade("class")
    assert complaint in cli(*words.split()).stderr
    assert totals() == {"a": "30"}


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("due: 1 March", "a.yaml:4: `1 March` must be a time like"),
        ("dew: 2020-01-01", "a.yaml:4: unknown key `dew`: did you mean `due`"),
        ("late: {percent_per_day: 5}", "a.yaml:4: add `due`"),
        ("timezone: Mars/Base", "not a time zone"),
        ("due: 2020-02-01\ncloses: 2020-01-01", "a.yaml:5: `closes` must not be earlier"),
    ],
)
def test_a_mistake_in_an_assignment_is_named_with_its_line(line, complaint):
    write("a.yaml", f"format: 1\ntitle: A\nproblems: {{double: 1}}\n{line}\n")
    with pytest.raises(InputError, match=complaint):
        read_assignment("a.yaml")


@pytest.mark.parametrize(("own_due", "score"), [(None, 24), ("2020-03-05T00:00:00-08:00", 30)])
def test_gradescope_takes_the_same_points_and_lateness(own_due, score):
    cli("gradescope", "--assignment", "hw1.yaml")
    zipfile.ZipFile("autograder.zip").extractall("root/source")
    write("root/submission/hw1.py", DOUBLE)
    facts = {"created_at": "2020-03-02T14:22:32.365935-07:00", "assignment": {"due_date": "x"}}
    facts["users"] = [{"assignment": {"due_date": own_due or "x"}}]
    write("root/submission_metadata.json", json.dumps(facts))
    results = write("root/results/results.json", "")
    run_autograder("root")
    assert json.loads(results.read_text())["score"] == score


def test_each_file_of_an_upload_goes_to_the_problem_that_it_answers():
    make_open_problem("print(input().lower())", "cases: [{stdin: HI}]", "whisper")
    write("hw1.yaml", "format: 1\ntitle: A\nproblems: {double: 1, negate: 2, shout: 4, whisper: 8}")
    for name, code in {"shout": SHOUT, "whisper": "print(input().lower())", "zz": DOUBLE}.items():
        write(f"class/all/{name}.py", code)
    write("class/one/mine.py", "def twice(x): return x + x\ndef double(x): return twice(x)")
    write("class/typo/mine.py", DOUBLE + NEGATE.replace("negate", "negaate"))
    grade("class", "--each", "class")
    assert totals() == {"all": "13", "one": "1", "typo": "1"}
    negate = [row["verdict"] for row in grades("out1") if row["problem"] == "negate"]
    assert negate == ["not submitted", "not submitted", "CE"]


@pytest.mark.parametrize("key", ["format", "title", "problems"])
def test_a_missing_key_of_an_assignment_is_named(key):
    spec = {"format": 1, "title": "A", "problems": {"double": 1}}
    del spec[key]
    with pytest.raises(InputError, match=key):
        read_assignment(str(write("a.yaml", json.dumps(spec))))


def test_an_excuse_reaches_the_gradebook_when_the_download_has_logins():
    write("logins.csv", "name,id,login\nA,1,aa\nB,2,bb\nC,3,cc\n")
    rows = "A,1,aa,S,\nB,2,bb,S,\nC,3,cc,S,\n"
    write(
        "export.csv", f"Student,ID,SIS Login ID,Section,Week 1 (7)\nPoints Possible,,,,20\n{rows}"
    )
    for login in ("aa", "bb"):
        write(f"week/Week 1_{login}_attempt_2020-01-01-10-00-00_hw1.py", DOUBLE + NEGATE)
    words = "week", "--roster", "logins.csv", "--gradebook", "export.csv"
    grade(*words)
    cli("adjust", "out1", 3, "--excuse", "--why", "ill")
    grade(*words)
    filled = list(csv.reader(Path("out1/gradebook.csv").read_text().splitlines()))
    assert [row[-1] for row in filled[2:]] == ["20.00", "20.00", "EX"]
