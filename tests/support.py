"""What many tests need: files, small problems and the real command."""

import csv
import io
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
import zipfile
from contextlib import closing, suppress
from pathlib import Path
from textwrap import dedent

import pytest

import judge

ROOT = Path(__file__).parent.parent
K_MEANS = "k-means-assignment"
SAMPLES = ROOT / "submissions" / K_MEANS
RIGHT = SAMPLES / "accepted" / "plain_loop.py"
LAST_TIE = SAMPLES / "wrong_answer" / "last_tie_wins.py"
COMMAND = [sys.executable, "-m", "judge"]
WITHOUT = [sys.executable, str(ROOT / "tests/sandbox/without.py")]
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
HEADER = "format: 1\ntitle: Test\nfunction: f\nreference: reference.py\n"


def need(*programs):
    """The path of the first that is installed. Without one the test is skipped, except in CI."""
    if path := next(filter(None, map(shutil.which, programs)), None):
        return path
    return (pytest.fail if os.environ.get("JUDGE_REQUIRE_TOOLS") else pytest.skip)(
        f"needs {programs[0]}"
    )


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else dedent(text).encode())
    return path


def make_problem(reference, spec, name="test", **files):
    """A problem about `f` in ./problems. `files` are further Python modules."""
    folder = Path("problems", name)
    write(folder / "reference.py", reference)
    for module, text in files.items():
        write(folder / f"{module}.py", text)
    return write(folder / "problem.yaml", HEADER + dedent(spec).lstrip("\n"))


def make_open_problem(reference, spec, name="test", **files):
    """The same, but with no `function`."""
    path = make_problem(reference, spec, name, **files)
    return write(path, path.read_text().replace("function: f\n", "", 1))


def run(source, problem="test", **options):
    return judge.run_source(dedent(source), problem, **options)


def cli(*words, prefix=(), **options):
    command = [*prefix, *COMMAND, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


def cli_json(*words, **options):
    return json.loads(cli(*words, "--json", **options).stdout)


def zip_of(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def notebook_of(*cells):
    """Its first cell is Markdown, so the given ones are cells 2, 3 and so on."""
    code = [{"cell_type": "code", "source": dedent(text).splitlines(True)} for text in cells]
    return json.dumps(
        {"nbformat": 4, "cells": [{"cell_type": "markdown", "source": "# Work"}, *code]}
    )


def grade(*words, problem="test", out="out", **options):
    return cli("grade", *words, "--problem", problem, "--out", out, **options)


def grades(out="out"):
    with open(f"{out}/grades.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def verdicts(out="out"):
    return {row["student"]: row["verdict"] for row in grades(out)}


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def descendants(pid):
    """Each living process below one that a test started, with its depth."""
    found = []
    with suppress(OSError):
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in map(int, children.read_text().split()):
                found += [(child, 1), *((one, depth + 1) for one, depth in descendants(child))]
    return found


def is_alive(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def stored():
    """How many results the database in `out` holds so far."""
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect("file:out/results.sqlite?mode=ro", uri=True)) as database,
    ):
        return database.execute("SELECT count(*) FROM results").fetchone()[0]
    return 0
