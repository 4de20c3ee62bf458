import csv
from pathlib import Path

import pytest
from support import grade, make_problem, write, zip_of

pytestmark = pytest.mark.slow
CANVAS = """Student,ID,SIS Login ID,Section,Quiz (7),Test (8),Current Score
    Points Possible,,,,5.00,20.00,(read only)
"One, Élève",11,one,A,4,,80
"Two, Student",12,two,A,=1,EX,
"Three, Student",13,three,A,,3.5,
"""
MOODLE = """Identifiant;Nom complet;Statut;Note;Note maximale;Dernière modification (note)
Participant 11;Élève One;Remis;;20,00;-
Participant 13;Student Three;;;20,00;-
"""


@pytest.fixture(autouse=True)
def a_class(in_an_empty_folder):
    make_problem("def f(x): return x", "cases: [{args: [1]}, {args: [2]}]")
    half = "def f(x): return 1"
    write("class.zip", zip_of({f"s{at}_{at}_9{at}_a.py": half for at in (11, 12, 14)}))


def fill(data, *words):
    return grade("class.zip", "--gradebook", write("export.csv", data), *words)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("cp1252"),
        lambda text: ("Grades\n\n" + text + ",,,,,,\n").encode(),
    ],
)
def test_a_canvas_export_changes_in_one_cell(save):
    done = fill(save(CANVAS))
    assert Path("out/gradebook.csv").read_bytes() == save(CANVAS.replace("4,,80", "4,10.00,80"))
    assert "s14 (14)" in done.stdout
    assert "Three, Student" in done.stdout


def test_a_moodle_worksheet_in_any_language():
    fill(MOODLE.encode())
    assert Path("out/gradebook.csv").read_text() == MOODLE.replace("Remis;", "Remis;10,00")


def test_the_column_and_its_points_can_be_given():
    fill(CANVAS.encode(), "--column", "quiz", "--points", "3")
    assert "one,A,1.50,,80" in Path("out/gradebook.csv").read_text()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (CANVAS.replace("Test", "Essay").encode(), "--column. It has: Quiz (7); Essay (8)"),
        (CANVAS.replace("20.00", "").encode(), "--points"),
        (CANVAS.encode("utf-16"), "CSV UTF-8"),
        (b"name,mark\na,1\n", "neither a Canvas export"),
    ],
)
def test_an_unclear_export_is_refused_before_any_judging(data, words):
    done = fill(data)
    assert done.returncode == 2
    assert words in done.stderr
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("heading", "words", "is_filled"),
    [
        ("Homework 1", ["--column", "Homework 12"], False),
        ("Homework 12", ["--column", "Homework 1"], False),
        ("Homework 1.5", ["--column", "Homework 1"], False),
        ("Homework 1: trees", ["--column", "homework 1"], True),
        ("Contest", [], False),
        ("Week 3 test", [], True),
    ],
)
def test_a_column_is_never_chosen_for_part_of_a_word(heading, words, is_filled):
    done = fill(CANVAS.replace("Test", heading).encode(), *words)
    assert done.returncode == 2 * (not is_filled)
    assert (f"under `{heading} (8)`" in done.stdout) == is_filled


def test_a_judge_error_is_not_exported():
    write("problems/test/reference.py", "def f(x): 1 / 0")
    assert fill(CANVAS.encode()).returncode == 3
    assert Path("out/gradebook.csv").read_text() == CANVAS


def test_one_persons_sis_id_is_not_taken_for_anothers_id():
    export = "Student,ID,SIS User ID,Test (8)\nPoints Possible,,,2\nA,11.0,9,0\nB,99,11,\n"
    assert "A: 0 → 1.00" in fill(export.encode()).stdout
    assert Path("out/gradebook.csv").read_text() == export.replace("9,0", "9,1.00")


def moodle_groups(header, groups):
    for name, source in (("Team A_3", "def f(x): return x"), ("Team B_4", "def f(x): return 0")):
        write(f"teams/{name}_assignsubmission_file/a.py", source)
    rows = [
        f"Participant {at},Student {at},Submitted,{group},,100.00,-"
        for at, group in enumerate(groups, 1)
    ]
    return write("export.csv", "\n".join([header, *rows]))


def filled(column):
    with open("out/gradebook.csv") as file:
        return [row[column] for row in csv.reader(file)][1:]


@pytest.mark.parametrize(
    "header",
    [
        "Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (grade)",
        "Identifiant,Nom complet,Statut,Groupe,Note,Note maximale,Modification",
    ],
)
def test_every_member_of_a_moodle_group_gets_its_grade(header):
    grade("teams", "--gradebook", moodle_groups(header, ["Team A", "Team B", "Team C", "Team A"]))
    assert filled(4) == ["100.00", "0.00", "", "100.00"]


def test_moodle_groups_without_their_members_are_asked_for():
    header = "Identifier,Full name,Status,Notes,Grade,Maximum grade,Last modified (grade)"
    export = moodle_groups(header, [""] * 4)
    done = grade("teams", "--gradebook", export)
    assert done.returncode == 2
    assert "--groups" in done.stderr
    grade(
        "teams",
        "--gradebook",
        export,
        "--groups",
        write("groups.csv", "id;group\n1;Team A\n3;Team B"),
    )
    assert filled(4) == ["100.00", "", "0.00", ""]


@pytest.mark.parametrize(
    ("download", "name"), [("Participant", "Hidden"), ("Wang Li", "Li Wang"), ("王力", "王 力")]
)
def test_a_moodle_participant_is_matched_under_any_form_of_their_name(download, name):
    write(f"one/{download}_7_assignsubmission_file/a.py", "def f(x): return x")
    header = "Identifier,Full name,Grade,Maximum grade,Online text"
    export = f"{header}\nParticipant 7,{name},,10,{'x' * 200_000}"
    grade("one", "--gradebook", write("export.csv", export))
    assert Path("out/gradebook.csv").read_text() == export.replace(",,10", ",10.00,10") + "\n"


@pytest.mark.parametrize("group", ["Team 1", "Renamed since"])
def test_a_canvas_group_is_asked_for_and_then_graded(group):
    write("teams/team1_11_901_a.py", "def f(x): return x")
    export = write("export.csv", CANVAS.replace("EX", ""))
    assert "--groups:\n  team1 (11)" in grade("teams", "--gradebook", export).stdout
    groups = (
        f"name,canvas_user_id,user_id,group_name\nA,11,13,{group}\nB,12,,{group}\nC,13,,Other\n"
    )
    done = grade("teams", "--gradebook", export, "--groups", write("groups.csv", groups))
    assert filled(5) == ["20.00", "20.00", "20.00", "3.5"]
    assert "--groups" not in done.stdout


def test_canvas_quizzes_split_names_and_anonymous_ids():
    for name in ("student_01104_question_5_901_a.py", "anon_10005_902_a.py"):
        write(f"quiz/{name}", "def f(x): return x")
    export = "LastName,FirstName,ID,Test (8)\nPoints Possible,,,2\n"
    export += "Student,01,104,\nB,C,10005,\nD,E,1104,\n"
    grade("quiz", "--gradebook", write("export.csv", export))
    assert filled(3) == ["2", "2.00", "", ""]


def test_groups_whose_names_differ_only_in_punctuation_stay_apart():
    write("teams/Group 1.1_3_assignsubmission_file/a.py", "def f(x): return x")
    rows = "Participant 1,A,Group 1.1,,10\nParticipant 2,B,Group 11,,10\n"
    export = write("export.csv", f"Identifier,Full name,Group,Grade,Maximum grade\n{rows}")
    grade("teams", "--gradebook", export)
    assert filled(3) == ["10.00", ""]
