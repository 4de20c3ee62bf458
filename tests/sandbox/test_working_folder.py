"""The working folder, under each kind of confinement."""

import os
import subprocess
from pathlib import Path

import pytest
from support import (
    COMMAND,
    WITHOUT,
    cli_json,
    eventually,
    make_open_problem,
    needs_root,
    run,
    write,
)

import judge

pytestmark = pytest.mark.slow

COPY = "import sys\nopen('out.txt', 'w').write(open(sys.argv[1]).read().upper())"
SPEC = """
files: [names.txt]
limits: {time_ms: 8000}
cases:
  - {argv: [names.txt]}
  - {argv: [own/in.txt], files: {own/in.txt: bo}}
"""
WAYS = [
    pytest.param((), id="landlock"),
    pytest.param((*WITHOUT, "landlock"), id="mount-namespace"),
    pytest.param((*WITHOUT, "landlock,unshare"), id="chroot", marks=needs_root),
]


@pytest.fixture(autouse=True)
def a_problem(in_an_empty_folder, tmp_path, monkeypatch):
    write(make_open_problem(COPY, SPEC).with_name("names.txt"), "ada\n")
    os.mkdir("temporary")
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))


def judged(source, prefix):
    return cli_json("run", write("a.py", source), "--problem", "test", prefix=prefix)


def leftovers():
    roots = Path(os.environ["JUDGE_CACHE_DIR"]).glob("roots/*/judge-work/*")
    return [*Path("temporary").iterdir(), *roots]


@pytest.mark.parametrize("prefix", WAYS)
def test_each_case_starts_with_its_own_files_alone(prefix):
    source = f"""
import os, shutil, sqlite3, tempfile
assert set(os.listdir()) <= {{"names.txt", "own"}}
assert open("names.txt").read() == "ada\\n"
os.makedirs("a/b")
shutil.copy2("names.txt", "a/b")
sqlite3.connect("a/db").execute("create table t (a)")
tempfile.TemporaryFile().write(b"a")
{COPY}
"""
    assert judged(source, prefix)["reason"] == ""
    assert leftovers() == []


@pytest.mark.parametrize("prefix", WAYS)
def test_nothing_outside_the_folder_can_be_changed(prefix):
    outside = write("outside/a.txt", "kept").resolve()
    source = f"""
import os
for action in (
    lambda: open("{outside}", "w"), lambda: os.unlink("{outside}"), lambda: open("../b", "w"),
    lambda: os.rename("{outside}", "a"), lambda: os.mkdir("{outside}.d"),
    lambda: os.symlink("{outside}", "a"), lambda: os.link("{outside}", "a"),
    lambda: os.rename(os.getcwd(), os.getcwd() + "2"),
):
    try:
        action()
    except OSError:
        continue
    raise SystemExit(9)
{COPY}
"""
    assert judged(source, prefix)["reason"] == ""
    assert [path.read_text() for path in outside.parent.iterdir()] == ["kept"]


@pytest.mark.parametrize("prefix", WAYS)
@pytest.mark.parametrize(
    "source",
    [
        "for n in range(10): open(str(n), 'wb').write(bytes(10 << 20))",
        "for n in range(3000): open(str(n), 'wb').close()",
        "import tempfile, time\nfiles = [tempfile.TemporaryFile(buffering=0) for _ in range(10)]\n"
        "for file in files: file.write(bytes(10 << 20)); file.write(b'a')\ntime.sleep(0.2)",
    ],
    ids=["bytes", "files", "deleted"],
)
def test_the_folder_is_bounded(prefix, source):
    assert judged(source, prefix)["verdict"] == "OLE"
    assert leftovers() == []


@pytest.mark.parametrize("prefix", [WAYS[0], WAYS[2]])
def test_the_folder_is_gone_after_the_judge_is_killed(prefix):
    write("a.py", "import time\nopen('mark', 'w').close()\ntime.sleep(5)")
    with subprocess.Popen([*prefix, *COMMAND, "run", "a.py", "--problem", "test"]) as process:
        eventually(lambda: any(next(path.glob("*/mark"), None) for path in leftovers()))
        process.kill()
    eventually(lambda: leftovers() == [], seconds=4)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("pass", "The file out.txt is missing."),
        (COPY.replace(".upper()", ""), "The file out.txt is wrong: line 1 is 'ada', not 'ADA'."),
        (COPY + "\nimport os\nos.unlink('names.txt')", "The file names.txt is missing."),
    ],
)
def test_the_files_that_the_reference_leaves_are_compared(source, reason):
    assert run(source).reason == reason


def test_it_works_unconfined_too():
    assert judge.run(write("a.py", COPY), "test", sandbox=False).verdict == "AC"
