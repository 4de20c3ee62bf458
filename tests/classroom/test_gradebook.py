from pathlib import Path

import pytest
from support import grade, make_problem, write, zip_of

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
    assert ("s14 (14)" in done.stdout, "Three, Student" in done.stdout) == (True, True)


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
    assert (done.returncode, words in done.stderr, Path("out").exists()) == (2, True, False)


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
    assert (done.returncode, f"under `{heading} (8)`" in done.stdout) == (
        2 * (not is_filled),
        is_filled,
    )


def test_a_judge_error_is_not_exported():
    write("problems/test/reference.py", "def f(x): 1 / 0")
    assert fill(CANVAS.encode()).returncode == 3
    assert Path("out/gradebook.csv").read_text() == CANVAS


def test_one_persons_sis_id_is_not_taken_for_anothers_id():
    export = "Student,ID,SIS User ID,Test (8)\nPoints Possible,,,2\nA,11.0,9,0\nB,99,11,\n"
    assert "A: 0 → 1.00" in fill(export.encode()).stdout
    assert Path("out/gradebook.csv").read_text() == export.replace("9,0", "9,1.00")
