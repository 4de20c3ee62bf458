import os
import zipfile
from pathlib import Path

import pytest
from support import cli_json, grade, grades, make_problem, notebook_of, verdicts, write, zip_of

pytestmark = pytest.mark.slow

RIGHT, WRONG = "def f(x): return x + 1\n", "def f(x): return x\n"


@pytest.fixture(autouse=True)
def problem(in_an_empty_folder):
    make_problem(RIGHT, "cases: [{args: [1]}]")


def write_all(folder, files):
    for name, content in files.items():
        write(f"{folder}/{name}", content if isinstance(content, bytes) else content.encode())
    return folder


def to_check(done):
    listing = done.stdout.partition("To check:\n")[2].partition("\n\n")[0]
    return sorted(
        name for line in listing.splitlines() for name in line.strip().split(": ")[0].split(", ")
    )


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
    assert done.returncode == 0
    assert to_check(done) == ["borrows", "empty", "paper"]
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
    assert row["verdict"] == "AC"
    assert "latest of 2 attempts (2027-01-" in row["notes"]


def test_two_answers_are_flagged_and_the_starter_is_passed_over():
    done = grade(write_all("class", {"both/a.py": RIGHT, "both/z.py": "def f(x):\n    pass"}))
    assert verdicts() == {"both": "AC"}
    assert "both: f is also defined in z.py" in done.stdout


@pytest.mark.parametrize(
    ("files", "sources", "expected"),
    [
        (
            {"a/same.py": RIGHT, "a/x.py": RIGHT, "b/same.py": WRONG, "b/y.py": RIGHT},
            ["a", "b"],
            {"same": "AC", "same (b)": "WA", "x": "AC", "y": "AC"},
        ),
        (
            {"in/a.py": "import b\ndef f(x): return x + b.N", "in/b.py": "N = 1", "in/c.py": ""},
            ["in"],
            {"a": "RE", "b": "CE", "c": "CE"},
        ),
        ({"in/a/w.py": RIGHT, "in/a/results.sqlite": ""}, ["in"], {"a": "AC"}),
        ({"a/work.py": RIGHT, "b/work.py": WRONG}, ["a", "b"], {"a": "AC", "b": "WA"}),
        ({"a/work.py": "import u\n" + RIGHT, "a/u.py": ""}, ["a"], {"a": "AC"}),
        (
            {"a/only.py": RIGHT, "a/blank.py": "", "b.py": WRONG},
            ["a", "b.py", "--each", "class"],
            {"only": "AC", "blank": "CE", "b": "WA"},
        ),
        (
            {"1.zip": zip_of({"a.py": RIGHT, "b.py": WRONG}), "2.zip": zip_of({"work.py": RIGHT})},
            ["1.zip", "2.zip", "--each", "class"],
            {"a": "AC", "b": "WA", "work": "AC"},
        ),
        (
            {"in/a.py": RIGHT, "in/b.py": WRONG, "c.py": RIGHT},
            ["in", "c.py"],
            {"a": "AC", "b": "WA", "c": "AC"},
        ),
        (
            {"a/w.py": RIGHT, "a/old.py": WRONG, "b/w.py": WRONG},
            ["a", "b", "--each", "student"],
            {"a": "AC", "b": "WA"},
        ),
        (
            {"a/.git/HEAD": "", "a/w.py": RIGHT, "a/plot.py": "", "b/w.py": WRONG},
            ["a", "b"],
            {"a": "AC", "b": "WA"},
        ),
        (
            {"in/Zoe\u0301.py": RIGHT, "in/Zo\xe9.py": WRONG},
            ["in"],
            {"Zoé": "AC", "Zoé (in)": "WA"},
        ),
        (
            {"1.zip": zip_of({"Zoe\u0301/w.py": RIGHT, "Zo\xe9/w.py": WRONG})},
            ["1.zip"],
            {"Zoé": "AC", "Zoé (1.zip)": "WA"},
        ),
        (
            {"A_7_assignsubmission_file/w.py": RIGHT, "B_8_assignsubmission_file/w.py": WRONG},
            ["A_7_assignsubmission_file", "B_8_assignsubmission_file"],
            {"A": "AC", "B": "WA"},
        ),
        (
            {"a/work.py": RIGHT, "b/hw.py": WRONG, "c/x.py": ""},
            ["a", "b", "c"],
            {"a": "AC", "b": "WA", "c": "CE"},
        ),
        ({"in/.git/HEAD": "", "in/a.py": RIGHT, "in/b.py": WRONG}, ["in"], {"a": "AC", "b": "WA"}),
        ({"a/.git/HEAD": "", "a/w.py": RIGHT, "a/test_w.py": "import w"}, ["a"], {"a": "AC"}),
        (
            {"1.zip": zip_of({"a.py": RIGHT, "b.py.txt": WRONG})},
            ["1.zip"],
            {"a": "AC", "b": "WA"},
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


@pytest.mark.parametrize(
    ("files", "sources"),
    [
        (["l1/a.py", "l2/b.py", "l3/c.py", "l3/d.py"], ["l1", "l2", "l3"]),
        (["a/new.py", "a/old.py", "b/new.py", "b/old.py"], ["a", "b"]),
        (["a/new.py", "a/old.py", "b.py", "c.py"], ["a", "b.py", "c.py"]),
        (["l1/a.py", "l2/b.py", "l2/blank.py"], ["l1", "l2"]),
        (["in/.git/HEAD", "in/a.py", "in/blank.py"], ["in"]),
    ],
)
def test_sources_that_could_be_students_or_classes_are_refused(files, sources):
    write_all(".", {name: "" if "blank" in name else RIGHT for name in files})
    done = grade(*sources)
    assert done.returncode == 2
    assert "--each" in done.stderr
    assert not os.path.exists("out")


def test_namesakes_in_two_sections_stay_apart_with_several_problems():
    make_problem(RIGHT, "cases: [{args: [2]}]", "other")
    write_all(".", {"a/alex.py": RIGHT, "a/x.py": RIGHT, "b/alex.py": WRONG, "b/y.py": RIGHT})
    done = grade("a", "b", "--problem", "other")
    assert verdicts() == {"alex": "AC", "alex (b)": "WA", "x": "AC", "y": "AC"}
    assert to_check(done) == ["alex (b)"]
    grade("a", "b", "--names", "{id}.py")
    assert set(verdicts()) == {"alex", "x", "y"}


def test_names_of_an_unknown_form_are_flagged_and_can_be_described():
    files = {
        "5001~ann~2027-01-02~w.py": "from b import N\ndef f(x): return x + N",
        "5001~ann~2027-01-02~b.py": "N = 1",
    }
    done = grade(write_all("in", files))
    assert len(to_check(done)) == 2
    assert "--names" in done.stdout
    done = grade("in", "--names", "{id}~{student}~*~{file}")
    assert [(row["student"], row["id"], row["verdict"]) for row in grades()] == [
        ("ann", "5001", "AC")
    ]
    assert to_check(done) == []
    assert to_check(grade(write_all("mixed", {"a_11_91_w.py": RIGHT, "b.py": RIGHT}))) == ["b"]


@pytest.mark.parametrize("ending", ["-1", "-3f2a9c1e-1b2c-4d3e-8f4a-5b6c7d8e9f0a"])
def test_canvas_renames_a_module_that_is_handed_in_again(ending):
    files = {
        "anon_aB3xK_501_b-2.py": "N = 0",
        "anon_aB3xK_502_w.py": "from b import N\ndef f(x): return x + N",
        f"anon_aB3xK_503_b{ending}.py": "N = 1",
    }
    grade(write_all("in", files))
    assert [(row["id"], row["verdict"]) for row in grades()] == [("aB3xK", "AC")]


def test_whatever_cannot_be_read_or_used_is_to_check():
    files = {
        "fine.py": RIGHT,
        "wrong.py": WRONG,
        "wide.py": RIGHT.encode("utf-16"),
        "escapes.py": "# coding: unicode_escape\n# \\ud800\n" + RIGHT,
        "torn.ipynb": notebook_of(RIGHT)[:-9],
        "part/w.py": RIGHT,
        "part/b.py": "# é".encode("cp1252"),
        "other.py": "def g(): pass",
        "page.html": "<p>A notebook, exported</p>",
    }
    done = grade(write_all("class", files))
    assert to_check(done) == ["escapes", "other", "page", "part", "torn", "wide"]
    assert [name for name, verdict in verdicts().items() if verdict == "CE"] == [
        "escapes",
        "other",
        "page",
        "torn",
        "wide",
    ]
    assert "save the file as UTF-8" in Path("out/feedback/wide.txt").read_text()


@pytest.mark.parametrize(
    "ending", ["11_attempt_2027-01-01-10-00-00_w.py", "x_11_assignsubmission_file_w.py"]
)
def test_a_files_own_name_cannot_make_it_a_classmates(ending):
    grade(write_all("in", {"ann_11_501_w.py": RIGHT, f"bob_12_502_{ending}": WRONG}))
    assert verdicts() == {"ann": "AC", "bob": "WA"}


def test_very_long_lines_are_read_in_proportion():
    files = {
        "a.py": RIGHT + "# " + "import " * 100_000,
        "b.ipynb": notebook_of(RIGHT, "1\n" + " " * 500_000 + ")"),
    }
    grade(write_all("class", files))
    assert verdicts() == {"a": "AC", "b": "AC"}


def test_of_two_downloads_the_later_named_counts_and_is_flagged():
    for name, source in (("1", RIGHT), ("2", WRONG)):
        write(f"{name}/A_7_assignsubmission_file/w.py", source)
    assert "To check" in grade("1", "2").stdout
    assert verdicts() == {"A": "WA"}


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
    assert done.returncode == 2
    assert done.stderr.startswith(f"{source}: ")
