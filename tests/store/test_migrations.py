"""Databases that judge 0.1.1 wrote open whole."""

import csv
import json
import os
import re
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pytest
from old_class import SOURCES, write_class
from support import ROOT, eventually, grade, make_problem

from judge.model import CaseResult, Result, Verdict
from judge.store import packing
from judge.store.connection import connect
from judge.store.result_store import ResultStore

OLD = Path(__file__).with_name("written_by_0_1_1")
SERVED = json.loads((OLD / "served.json").read_text())


def restore(name, folder):
    os.mkdir(folder)
    shutil.copy(OLD / name, f"{folder}/results.sqlite")


def query(folder, text):
    with closing(sqlite3.connect(f"{folder}/results.sqlite")) as database, database:
        return database.execute(text).fetchall()


def old_columns(text):
    return [row[:10] for row in csv.reader(text.splitlines())]


def test_a_graded_class_keeps_its_people_code_and_results():
    restore("grade.sqlite", "out")
    with connect("out") as connection:
        store = ResultStore(connection)
        first, third = (store.in_full(store.downloads(who)[0]) for who in ("id 11", "id 13"))
    assert first.attempt.person.name == "first"
    assert first.attempt.late
    assert first.submission.source == SOURCES["first_LATE_11_901_a.py"]
    assert first.result.cases[0][:4] == ("zero", "zero", True, "RE")
    assert first.result.groups[0] == ("zero", "RE", 0, 50, 1)
    assert first.result.exception == "ZeroDivisionError"
    assert first.result.traceback[0].function == "f"
    assert third.result.counterexample[:4] == ("f", {"x": (0,)}, (0, {1}), [0, 2**70])
    assert third.result.printed == "trying\n"


def test_grading_again_gives_the_same_grades_from_the_same_seed():
    restore("grade.sqlite", "out")
    write_class()
    done = grade("class")
    assert "keeps seed 0" in done.stderr
    assert "moved" not in done.stdout
    assert old_columns(Path("out/grades.csv").read_text()) == old_columns(
        (OLD / "grades.csv").read_text()
    )


@pytest.mark.parametrize("name", ["grade.sqlite", "serve.sqlite"])
def test_the_query_in_the_docs_gives_the_same_rows(name):
    documented = re.search(r"```sql\n(.*?)```", (ROOT / "docs/scripting.md").read_text(), re.S)[1]
    restore(name, "out")
    before = query("out", documented)
    with connect("out"):
        pass
    assert len(before) >= len(SOURCES)
    assert sorted(query("out", documented)) == sorted(before)


def without_secrets(answer):
    """What students are no longer shown: the seed, and the time of a hidden case."""
    result = {key: value for key, value in answer["result"].items() if key != "seed"}
    for case in result["cases"]:
        if not case["visible"]:
            case.pop("time_ms", None)
    return answer | {"result": result}


def test_a_site_keeps_its_links_history_and_results(serve):
    restore("serve.sqlite", "judge-results")
    make_problem("def f(): return 1", "cases: [{args: []}]", "other")  # So nothing is judged again.
    site = serve("--problem", "other", roster=True)
    assert site.tokens == {}
    site.tokens = SERVED["tokens"]
    for who, answers in SERVED["answers"].items():
        listed = site.ask("/api/submissions", who=who).json["submissions"]
        shown = [site.ask(f"/api/submissions/{one['id']}", who=who).json for one in listed]
        assert shown == list(map(without_secrets, answers))


def test_a_site_gives_the_same_grades_and_takes_more_work(serve):
    restore("serve.sqlite", "judge-results")
    write_class()
    site = serve("--problem", "test", roster=True)
    site.tokens = SERVED["tokens"]
    eventually(lambda: " 0 waiting" in site.ask("/staff", who="t").text)
    assert old_columns(site.ask("/staff/grades.csv", who="t").text) == old_columns(SERVED["grades"])
    assert site.judged("def f(x): pass", "1")["id"] == 2 * len(SOURCES) + 1


def test_a_damaged_result_does_not_stop_the_others_from_migrating():
    restore("grade.sqlite", "out")
    query("out", "UPDATE results SET result = x'00' WHERE verdict = 'AC'")
    with connect("out") as connection:
        store = ResultStore(connection)
        first, second = (store.in_full(store.downloads(who)[0]) for who in ("id 11", "id 12"))
    assert first.result.traceback
    assert second.result.score == 100
    assert "damaged" in second.attempt.remarks[0]


def test_several_judges_can_open_an_old_database_at_once():
    def count(_):
        with connect("out") as connection:
            return len(ResultStore(connection).downloaded_pairs())

    restore("grade.sqlite", "out")
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(count, range(8))) == {len(SOURCES)}


def test_a_stored_result_outlives_a_change_to_the_order_of_fields(monkeypatch):
    class LaterCase(NamedTuple):
        verdict: str
        name: str
        added: int = 7

    case = CaseResult("name", "group", True, Verdict.WA)
    packed = packing.pack_result(Result("p", "a.py", Verdict.WA, 0, 0, (), 300, cases=(case,)))
    monkeypatch.setitem(packing._RECORDS, "cases", LaterCase)
    assert packing.unpack_result(packed.data).cases == (("WA", "name", 7),)
