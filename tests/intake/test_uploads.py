import os
import zipfile
from pathlib import Path

import pytest
from support import cli_json, grade, grades, make_problem, notebook_of, verdicts, write, zip_of

RIGHT, WRONG = "def f(x): return x + 1\n", "def f(x): return x\n"


@pytest.fixture(autouse=True)
def problem(in_an_empty_folder):
    make_problem(RIGHT, "cases: [{args: [1]}]")


def write_all(folder, files):
    for name, content in files.items():
        write(f"{folder}/{name}", content if isinstance(content, bytes) else content.encode())
    return folder


CLASS = {
    "plain.py": RIGHT,
    "shouts.PY": RIGHT,
    "wrong.py": WRONG,
    "empty.py": "",
    "paper.pdf": "%PDF",
    "book.ipynb": notebook_of(RIGHT),
    "README.md": "Not a student",
    ".DS_Store": "",
    "__MACOSX/._plain.py": "\0",
    "zipped.zip": zip_of({"hw/inner.zip": zip_of({"any name.py": RIGHT}), "hw/notes.pdf": ""}),
    "clone/.git/hooks/a.py": WRONG,
    "clone/.ipynb_checkpoints/a.py": WRONG,
    "clone/env/pyvenv.cfg": "",
    "clone/env/bin/z.py": WRONG,
    "clone/src/lab/work.py": "from lab.a import one\nfrom . import b\nimport c\n"
    "def f(x): return x + one * b.n * c.n",
    "clone/src/lab/a.py": "from .b import n as one",
    "clone/src/lab/b.py": "n = 1",
    "clone/src/lab/c.py": "n = 1",
    "borrows.py": "from plain import f",
}


@pytest.mark.parametrize("form", ["folder", "zip", "zipped folder"])
def test_everyone_gets_a_row_and_their_own_file(form):
    wrapper = "class/" * (form == "zipped folder")
    zipped = zip_of({wrapper + name: content for name, content in CLASS.items()})
    done = grade(write_all("class", CLASS) if form == "folder" else write("class.zip", zipped))
    right = dict.fromkeys(("plain", "shouts", "book", "zipped", "clone"), "AC")
    assert verdicts() == right | {"wrong": "WA", "empty": "CE", "paper": "CE", "borrows": "RE"}
    assert (done.returncode, "To check" in done.stdout) == (0, False)
    assert "only paper.pdf" in Path("out/feedback/paper.txt").read_text()


def test_a_canvas_download():
    files = {
        "first_11_501_work.py": WRONG,
        "first_11_902_work-1.py": "from tools import *\ndef f(x): return x + ONE",
        "first_11_903_tools-1.py": "ONE = 1",
        "second_LATE_12_502_work.zip": zip_of({"a.py": RIGHT}),
        "second_13_text.html": "<p>See my email</p>",
    }
    grade(write("submissions.zip", zip_of(files)))
    rows = [(row["student"], row["id"], row["verdict"], row["late"]) for row in grades()]
    assert rows == [
        ("first", "11", "AC", ""),
        ("second", "12", "AC", "late"),
        ("second", "13", "CE", ""),
    ]
    assert "latest of 2 attempts (upload 902)" in grades()[0]["notes"]
    assert len(os.listdir("out/feedback")) == 3


@pytest.mark.parametrize(
    "files",
    [
        {
            "Lab_user1_attempt_2027-01-09-10-00-00_new.py": RIGHT,
            "Lab_user1_attempt_2027-01-09-10-00-00.txt": "A receipt",
            "Lab_user1_attempt_2027-01-02-10-00-00_z.py": WRONG,
        },
        {
            "1-2 - S - Jan 10, 2027 900 AM/a.py": RIGHT,
            "1-2 - S - Jan 9, 2027 900 PM/a.py": WRONG,
            "index.html": "",
        },
    ],
    ids=["Blackboard", "Brightspace"],
)
def test_the_latest_attempt_counts_and_is_named(files):
    grade(write("download.zip", zip_of(files)))
    (row,) = grades()
    assert (row["verdict"], "latest of 2 attempts (2027-01-" in row["notes"]) == ("AC", True)


def test_two_answers_are_flagged_and_the_starter_is_passed_over():
    done = grade(write_all("class", {"both/a.py": RIGHT, "both/z.py": "def f(x):\n    pass"}))
    assert (verdicts(), "both: f is also defined in z.py" in done.stdout) == ({"both": "AC"}, True)


@pytest.mark.parametrize(
    ("files", "sources", "expected"),
    [
        (
            {"a/same.py": RIGHT, "a/x.py": RIGHT, "b/same.py": WRONG},
            ["a", "b"],
            {"same": "AC", "same (b)": "WA", "x": "AC"},
        ),
        (
            {"in/a.py": "import b\n" + RIGHT, "in/b.py": "", "in/c.py": ""},
            ["in"],
            {"a": "RE", "b": "CE", "c": "CE"},
        ),
        ({"in/a/w.py": RIGHT, "in/a/results.sqlite": ""}, ["in"], {"a": "AC"}),
        ({"a/work.py": RIGHT, "b/work.py": WRONG}, ["a", "b"], {"a": "AC", "b": "WA"}),
        ({"a/work.py": "import u\n" + RIGHT, "a/u.py": ""}, ["a"], {"a": "AC"}),
        (
            {"a/only.py": RIGHT, "a/blank.py": "", "b.py": WRONG},
            ["a", "b.py"],
            {"only": "AC", "blank": "CE", "b": "WA"},
        ),
        (
            {"1.zip": zip_of({"a.py": RIGHT, "b.py": WRONG}), "2.zip": zip_of({"work.py": RIGHT})},
            ["1.zip", "2.zip"],
            {"a": "AC", "b": "WA", "2": "AC"},
        ),
        (
            {"a/work.py": RIGHT, "b/hw.py": WRONG, "c/x.py": ""},
            ["a", "b", "c"],
            {"a": "AC", "b": "WA", "c": "CE"},
        ),
        ({"in/.git/HEAD": "", "in/a.py": RIGHT, "in/b.py": ""}, ["in"], {"a": "AC", "b": "CE"}),
        ({"a/.git/HEAD": "", "a/w.py": RIGHT, "a/test_w.py": ""}, ["a"], {"a": "AC"}),
        (
            {"1.zip": zip_of({"a.py": RIGHT, "b.py.txt": WRONG}), "2.zip": zip_of({"w.py": RIGHT})},
            ["1.zip", "2.zip"],
            {"a": "AC", "b": "WA", "2": "AC"},
        ),
        ({"in/submissions.zip": zip_of({"a_11_91_w.py": RIGHT})}, ["in"], {"a": "AC"}),
        (
            {"1.zip": zip_of({"a/pyvenv.cfg": "", "a/src/w.py": RIGHT, "b/.hidden": ""})},
            ["1.zip"],
            {"a": "AC", "b": "CE"},
        ),
        (
            {"in/a_11_91_part-1.py": RIGHT, "in/a_11_92_part-2.py": "def g(): pass"},
            ["in"],
            {"a": "AC"},
        ),
        (
            {
                "1/Lab_a_b_attempt_2027-01-01-00-00-00_w.py": RIGHT,
                "1/Lab_b_attempt_2027-01-01-00-00-00_w.py": RIGHT,
                "2/Lab_a_b_attempt_2027-01-02-00-00-00_w.py": WRONG,
            },
            ["1", "2"],
            {"a_b": "WA", "b": "AC"},
        ),
        (
            {
                "in/a/w.py": "import code, utils\ndef f(x): return x + code.N * utils.N",
                "in/a/code.py": "N = 1",
                "in/a/lib/Utils.py": "N = 1",
                "in/b/w_latest.py": RIGHT,
                "in/b/w.py": "def f(x):\n    out = []\n    return out",
            },
            ["in"],
            {"a": "AC", "b": "AC"},
        ),
    ],
)
def test_students_are_neither_lost_merged_nor_split(files, sources, expected):
    write_all(".", files)
    grade(*sources)
    assert verdicts() == expected


def test_of_two_downloads_the_later_named_counts_and_is_flagged():
    for name, source in (("1", RIGHT), ("2", WRONG)):
        write(f"{name}/A_7_assignsubmission_file/w.py", source)
    assert ("To check" in grade("1", "2").stdout, verdicts()) == (True, {"A": "WA"})


def test_the_rules_also_bind_a_students_own_modules():
    make_problem(RIGHT, "forbid: {calls: [sum]}\ncases: [{args: [1]}]")
    files = {"a.py": "from b import add\ndef f(x): return add([x, 1])", "b.py": "add = sum"}
    assert cli_json("run", write("work.zip", zip_of(files)))["verdict"] == "RE"


def test_a_students_module_may_import_their_main_file():
    main = "ONE = 1\nfrom b import add\ndef f(x): return add(x)"
    files = {"a.py": main, "b.py": "from a import ONE\ndef add(x): return x + ONE"}
    assert cli_json("run", write("work.zip", zip_of(files)))["verdict"] == "AC"


def test_links_and_zip_paths_never_reach_outside(tmp_path):
    reference = tmp_path / "problems/test/reference.py"
    link = zipfile.ZipInfo("a.py")
    link.external_attr = 0o120777 << 16
    paths = {"../../escaped.py": WRONG, str(tmp_path / "escaped.py"): WRONG}
    write_all("class", {"slip.zip": zip_of(paths), "link.zip": zip_of({link: str(reference)})})
    os.symlink(reference, "class/file.py")
    os.mkdir("class/folder")
    os.symlink(reference.parent, "class/folder/inside")
    os.mkfifo("class/pipe.py")
    grade("class")
    assert verdicts() == {"slip": "WA"} | dict.fromkeys(("link", "file", "folder", "pipe"), "CE")
    assert list(tmp_path.parent.rglob("escaped.py")) == []


def test_an_oversized_upload_is_refused_for_that_student_alone():
    nested = zip_of({"a.py": RIGHT})
    for _ in range(5):
        nested = zip_of({"a.zip": nested})
    files = {
        "fine.py": RIGHT,
        "bomb.zip": zip_of({"a.py": RIGHT + "#" * (50 << 20)}),
        "nested.zip": nested,
        "many.zip": zip_of({f"{number}.py": "" for number in range(600)}),
        "deep/" + "d/" * 40 + "a.py": RIGHT,
        "torn.zip": zip_of({"a.py": RIGHT})[:40],
    }
    grade(write_all("class", files))
    reasons = {
        "bomb": "1 MB",
        "nested": "nest",
        "many": "500 code",
        "deep": "nest",
        "torn": "whole",
    }
    assert verdicts() == {"fine": "AC"} | dict.fromkeys(reasons, "CE")
    assert all(
        words in Path(f"out/feedback/{name}.txt").read_text() for name, words in reasons.items()
    )


@pytest.mark.parametrize("source", ["missing", "empty", "torn.zip"])
def test_a_source_that_cannot_be_used_is_bad_usage(source):
    os.mkdir("empty")
    write("torn.zip", "PK")
    done = grade(source)
    assert (done.returncode, done.stderr.startswith(f"{source}: ")) == (2, True)
