import csv
import json
import os
import resource
import socket
import sqlite3
import subprocess
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path

import jsonschema
import pytest
from support import cli, eventually, make_problem, needs_root, notebook_of, write

from judge import InputError
from judge.course.roster import read_roster
from judge.web.access import account_of

pytestmark = pytest.mark.slow
RIGHT = "def f(x): return x.upper()"
HALF = "def f(x):\n    print(x)\n    return 'OPEN'"
HANGS = "import time\ndef f(x): time.sleep(5)"


@pytest.fixture(autouse=True)
def problem(in_an_empty_folder):
    make_problem(RIGHT + "  # hush", "cases: [{args: [open], visible: true}, {args: [canary]}]")


def test_submit_judges_everything_and_run_only_the_examples(serve):
    site = serve()
    assert site.judged(HALF)["score"] == 50
    run = site.judged(HALF, kind="runs")
    assert run["result"]["verdict"] == "AC"
    assert run["result"]["score"] is None
    assert run["hidden_cases_run"] is False
    own = site.judged(HALF, kind="runs", call="f('mine')")["result"]
    assert own["verdict"] is None
    assert own["printed"] == "mine\n"
    assert own["counterexample"]["got"] == "OPEN"
    assert site.judged(notebook_of("!ls", RIGHT), filename="a.ipynb")["verdict"] == "AC"
    assert [one["score"] for one in site.ask("/api/submissions").json["submissions"]] == [50, 100]


def test_no_student_sees_a_hidden_case_the_reference_or_anothers_work(serve):
    site = serve(roster=True)
    mine, run = site.judged(HALF, "1"), site.judged(HALF, "1", "runs", call="f('can' 'ary')")
    private = [
        f"/{area}/{kind}/{one['id']}"
        for area in ("api", "results")
        for kind, one in (("submissions", mine), ("runs", run))
    ]
    seen = [
        site.ask(path, who="1").text for path in ("/problems/test", "/api/problems/test", *private)
    ]
    assert not any("CANARY" in text or "hush" in text for text in seen)
    assert not any("canary" in text for text in [*seen[:3], seen[4]])
    assert {site.ask(path, who="2").status for path in private} == {404}
    assert {site.ask(path).status for path in ("/", "/api/problems", *private)} == {401}
    assert {
        site.ask(f"/staff{path}", who="1").status for path in ("", "/report", "/grades.csv")
    } == {403}
    assert site.ask("/api/links", {"person": "t"}, "1").status == 403
    assert site.ask("/static/../../../problems/test/reference.py", who="1").status == 404


@pytest.mark.parametrize("roster", [False, True])
def test_other_sites_cannot_drive_it(serve, roster):
    site, who = serve(roster=roster), "1" if roster else None
    path, body = "/api/problems/test/submissions", {"source": RIGHT}
    for headers in [
        {"Host": "evil.example"},
        {"Origin": "http://evil.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec_Fetch_Site": "cross-site"},
    ]:
        assert site.ask(path, body, who, **headers).status == 403
    assert site.ask(path, body, who, Content_Type="text/plain").status == 415
    assert site.ask("/api/submissions", who=who).json == {"submissions": []}
    assert site.ask(path, body, who, Origin=site.url).status == 202


@pytest.mark.parametrize("words", [["--host", "0.0.0.0"], ["--url", "https://judge.example"]])
def test_going_beyond_loopback_needs_a_roster(words):
    done = cli("serve", "--port", "0", *words)
    assert done.returncode == 2
    assert "--roster" in done.stderr


def test_tokens_are_stored_hashed_and_can_be_reissued(serve):
    site = serve(roster=True)
    stored = b"".join(path.read_bytes() for path in Path("judge-results").iterdir())
    assert not any(token.encode() in stored for token in site.tokens.values())
    link = cli("links", "roster.csv", "--reissue", "1").stdout.split()[-1]
    assert site.ask("/", who="1").status == 401
    site.tokens["1"] = link.rpartition("/")[2]
    assert serve(roster=True).ask("/", who="1").status == 200


def test_the_export_takes_the_best_or_the_last_and_marks_late_work(serve):
    serve(roster=True).judged(RIGHT, "1")
    serve("--deadline", datetime.now().isoformat(), roster=True).judged(HALF, "1")
    site = serve(roster=True)

    def export(query):
        rows = csv.DictReader(site.ask(f"/staff/grades.csv?{query}", who="t").text.splitlines())
        return [(row["score"], row["late"]) for row in rows]

    assert export("take=best") == export("take=last&on_time=1") == [("100", ""), ("0", "")]
    assert export("take=last") == [("50", "late"), ("0", "")]


def test_late_work_stays_late_whatever_deadline_comes_next(serve):
    url = f"/api/submissions/{serve().judged(RIGHT)['id']}"
    assert serve("--deadline", "2999-01-01").ask(url).json["late"] is False
    for words in (["--deadline", "2000-01-01"], [], ["--deadline", "2999-01-01"]):
        assert serve(*words).ask(url).json["late"] is True


def test_students_see_no_seed_and_no_time_of_a_hidden_case(serve):
    site = serve("--seed", "48151")
    slow = "import time\ndef f(x): time.sleep(0.2 * (x != 'open')); return x.upper()"
    answers = [
        site.judged(slow),
        site.judged(slow, kind="runs"),
        site.judged(slow, kind="runs", call="f('a')"),
    ]
    for answer in answers:
        jsonschema.validate(
            answer["result"] | {"verdict": "AC"}, json.loads(cli("schema", "result").stdout)
        )
        assert "seed" not in answer["result"]
    assert ["time_ms" in case for case in answers[0]["result"]["cases"]] == [True, False]
    assert "slowest example took" in site.ask(f"/results/submissions/{answers[0]['id']}").text


@needs_root
def test_without_a_roster_only_the_user_who_started_it_is_let_in(serve):
    site = serve()
    link = site.process.stdout.readline().split()[-1]

    def status(user, *words):
        command = ["curl", "-s", "--noproxy", "*", "-o", os.devnull, "-w", "%{http_code}", *words]
        return subprocess.run(command, capture_output=True, text=True, user=user, cwd="/").stdout

    history, nobody = f"{site.url}/api/submissions", 65534
    assert [status(user, history) for user in (0, nobody)] == ["200", "403"]
    assert status(nobody, f"{site.url}/join/guess") == "401"
    assert status(nobody, "-L", "-b", "", link) == "200"


def test_a_closed_socket_belongs_to_nobody():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        with socket.create_connection(listener.getsockname()) as client:
            ends = client.getsockname(), listener.getsockname()
            assert account_of(*ends) == os.geteuid()
        assert account_of(*ends) is None


def test_slow_submissions_do_not_hold_up_a_classmate(serve):
    make_problem(RIGHT, f"cases: {[{'args': [f'n{at}']} for at in range(200)]}")
    write("many.csv", "name,id\n" + "".join(f"S,{at}\n" for at in range(5)))
    site = serve("--jobs", "2", "--roster", "many.csv")
    slow = "import time\ndef f(x): time.sleep(0.25); return x.upper()"
    urls = [site.send(slow, who).json["url"] for who in "1234"]
    assert site.judged(RIGHT, "0")["verdict"] == "AC"
    assert {site.ask(url, who=who).json["status"] for url, who in zip(urls, "1234")} == {"waiting"}


def test_a_result_is_stored_once_a_full_disk_has_room_again(serve):
    site = serve()
    url = site.send("import time\ndef f(x): time.sleep(0.25); return x.upper()").json["url"]
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    assert site.send(RIGHT).status == 503
    assert site.ask(f"{url}?wait=3").json["status"] == "waiting"
    resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert site.ask(f"{url}?wait=20").json["verdict"] == "AC"


def test_slow_connections_lock_nobody_out(serve):
    site = serve()
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 4096), hard))
    with ExitStack() as stack:
        for _ in range(1200):
            slow = socket.create_connection(("127.0.0.1", int(site.url.rpartition(":")[2])))
            stack.enter_context(slow).sendall(b"POST /api/links HTTP/1.1\r\nHost: 127.0.0.1\r\n")
        assert site.judged(RIGHT)["verdict"] == "AC"
        slow.setblocking(False)
        with pytest.raises(BlockingIOError):  # They are still open, so none has merely timed out.
            slow.recv(1)


def test_an_odd_result_leaves_the_staff_their_report(serve):
    site = serve(roster=True)
    assert (
        site.judged("import numpy\ndef f(x): return numpy.array([-1]).view('U1')", "1")["verdict"]
        == "WA"
    )
    assert site.judged(RIGHT, "2")["verdict"] == "AC"
    with closing(sqlite3.connect("judge-results/results.sqlite")) as database, database:
        database.execute("UPDATE results SET result = x'00' WHERE verdict = 'AC'")
    assert "record in the database is damaged" in site.ask("/staff/report", who="t").text
    assert "Second,2,test,AC,100" in site.ask("/staff/grades.csv", who="t").text


def test_what_was_acknowledged_is_judged_after_a_crash(serve):
    site = serve("--jobs", "1")
    urls = [site.send(source).json["url"] for source in (HANGS, RIGHT, HALF)]
    site = serve()
    assert [site.ask(f"{url}?wait=20").json["verdict"] for url in urls] == ["TLE", "AC", "WA"]


def test_a_changed_problem_is_judged_again_and_a_broken_one_keeps_its_scores(serve):
    url = f"/api/submissions/{serve().judged(HALF)['id']}"
    write("problems/test/reference.py", "def f(x): raise ValueError(x)")
    site = serve()
    failed = site.judged(RIGHT)
    assert failed["verdict"] == "JE"
    assert failed["score"] is None
    assert "reference" not in str(failed)
    assert site.ask(url).json["score"] == 50
    write("problems/test/reference.py", "def f(x): return 'OPEN'")
    site = serve()
    assert eventually(lambda: site.ask(url).json["score"] == 100)


def test_staff_see_which_grades_are_from_before_a_change(serve):
    site = serve(roster=True)
    site.judged(HALF, "1")
    assert "has changed" not in site.ask("/staff/grades.csv", who="t").text
    write("problems/test/reference.py", "def f(x): raise ValueError(x)")
    site = serve(roster=True)
    assert "has changed" in site.ask("/staff/grades.csv", who="t").text
    assert "1 waiting" in site.ask("/staff", who="t").text


@pytest.mark.parametrize(
    ("body", "note"),
    [("return [0.5] * 10**6", "too large to show"), ("x.sort()", "x is now [1, 2]")],
)
def test_a_run_on_ones_own_input_is_never_a_wrong_answer(serve, body, note):
    result = serve().judged(f"def f(x): {body}", kind="runs", call="f([2, 1])")["result"]
    assert result["verdict"] is None
    assert note in result["notes"][0]


def test_one_students_endless_loops_do_not_starve_another(serve):
    site = serve("--jobs", "1", roster=True)
    answers = [site.send(HANGS, "1") for _ in range(13)]
    assert answers[-1].status == 429
    assert "Retry-After" in answers[-1].headers
    assert site.judged(RIGHT, "2")["verdict"] == "AC"
    history = site.ask("/api/submissions", who="1").json["submissions"]
    assert sum(one["status"] == "waiting" for one in history) >= 7


def test_the_rate_is_limited(serve):
    site = serve()
    statuses = [site.send("", kind="notebook").status for _ in range(61)]
    assert statuses == [200] * 60 + [429]


def test_bad_requests_get_clear_answers(serve):
    site = serve()
    for size in (2 << 20, 5 << 20):
        answer = site.send("#" * size)
        assert answer.status == 413
        assert "1 MB" in answer.json["error"]
    for body in (b"{", b"[]", b'{"source": 1}', b"[" * 99_999):
        assert site.ask("/api/problems/test/runs", body).status == 400
    for call in (
        "g(1)",
        "f(1, 2)",
        "f(9**9**9)",
        "f(np.zeros(9, dtype='U99999999'))",
        "f(open('x'))",
    ):
        assert "cannot be read" in site.send(RIGHT, kind="runs", call=call).json["error"]
    assert site.ask(f"/api/submissions/{10**30}").status == 404
    assert site.judged("\ud800\0")["verdict"] == "CE"


@pytest.mark.parametrize(
    "text",
    [
        "name,id\nZoë A,7\n",
        "\ufeffClass list\r\n\r\n Full Name ;Email Address\r\nZoë A;7\r\n;\r\n",
        "First name\tLast name\tID\nZoë\tA\t7\n",
        "Student,ID,Section\n    Points Possible,,\nZoë A,7,1\n",
    ],
)
def test_a_roster_as_people_save_it(text):
    roster = read_roster(write("roster.csv", text.encode()))
    assert roster.people == [("Zoë A", "7", False), ("Course staff", "", True)]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"name,id\nA,1\nB,1", ":3: `1` is also on row 2"),
        (b"name,role\nA,admin", ":2: the role must be"),
        ("name\nZoë".encode("cp1252"), ":2: this is not UTF-8"),
        (b"A,1\nB,2", ": a roster needs a header"),
    ],
)
def test_an_unclear_roster_is_refused(data, words):
    with pytest.raises(InputError, match=f"roster.csv{words}"):
        read_roster(str(write("roster.csv", data)))
