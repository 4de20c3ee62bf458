"""Writes the files beside it. Run it in an empty folder, with the Python that has judge 0.1.1."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE.parent.parent)]

from old_class import SOURCES, write_class  # noqa: E402
from support import grade, write  # noqa: E402
from web_server import ROSTER, Server  # noqa: E402


def keep(folder, name):
    with closing(sqlite3.connect(f"{folder}/results.sqlite")) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    shutil.copy(f"{folder}/results.sqlite", HERE / name)


write_class()
grade("class")
keep("out", "grade.sqlite")
shutil.copy("out/grades.csv", HERE / "grades.csv")

tokens, roster = {}, str(write("roster.csv", ROSTER))
site = Server(["--roster", roster, "--problem", "test", "--deadline", "2001-01-01"], tokens)
answers = {who: [site.judged(text, who) for text in SOURCES.values()] for who in "12"}
grades = site.ask("/staff/grades.csv", who="t").text
site.stop()
keep("judge-results", "serve.sqlite")
served = {"tokens": tokens, "answers": answers, "grades": grades}
(HERE / "served.json").write_text(json.dumps(served, indent=1))
