"""Every command under Wine, with the Windows build of Python that JUDGE_WINDOWS_PYTHON names."""

import json
import os
import subprocess
import urllib.request
from pathlib import Path

import pytest
from small_course import DOUBLE, HALF_RIGHT, NEGATE, SHOUT, write_course
from support import ROOT, grades, write

PYTHON = os.environ.get("JUDGE_WINDOWS_PYTHON", "")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not PYTHON, reason="needs Wine and a Python for it"),
]


def start(*words, **options):
    variables = {
        "PYTHONPATH": f"Z:{ROOT}",
        "JUDGE_CACHE_DIR": f"Z:{Path('cache').resolve()}",
        "WINEDEBUG": "-all",
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    command = ["wine", PYTHON, "-m", "judge", *words]
    return subprocess.Popen(
        command, env=os.environ | variables, encoding="utf-8", **pipes, **options
    )


def says(command, **options):
    return start(*command.split(), **options).communicate(timeout=300)[0]


def test_each_command_works_without_the_sandbox():
    write_course()
    write("class/Zoë.py", DOUBLE + NEGATE)
    write("class/b.py", HALF_RIGHT)
    write("shout.py", SHOUT)
    write("size.py", "def size(x: int): return abs(x)")
    write("test_size.py", "from size import size\ndef test(tmp_path): assert size(-1) == 1")
    assert "WSL" in says("grade class --assignment hw1.yaml --out out")
    for command, words in {
        "run shout.py --assignment hw2.yaml": "20/20 points",
        "grade class --assignment hw1.yaml --out out": "Not sandboxed",
        "adjust out b --problem double --score 10 --why late": "up to date",
        "extend out b --until 2099-01-01": "Extended",
        "new size --from size.py": "Wrote",
        "case add size size(-7)": "Added",
        "verify size": "Sound",
        "new suite --from size.py --tests test_size.py": "Wrote",
        "run size.py --problem suite": "Accepted",
        "show shout": "HI",
        "list": "shout",
        "links class.csv": "First Student",
        "gradescope double": "Wrote",
        "handout hw1.yaml --out home": "Wrote",
        "serve --roster class.csv": "needs the sandbox",
    }.items():
        assert words in says(f"{command} --no-sandbox"), command
    assert "Wrong answer" in says("run hw1.py --no-sandbox", cwd="home")
    assert {row["student"]: row["total"] for row in grades()} == {"b": "3", "Zoë": "40"}
    assert "Not sandboxed" in Path("out/report.html").read_text()


def test_one_person_can_serve_the_site():
    write_course()
    with start("serve", "--port", "0", "--problem", "double", "--no-sandbox") as server:
        try:
            link = next(line for line in server.stdout if "/join/" in line).split()[-1]
            url, _, token = link.partition("/join/")
            headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

            def ask(path, body=None):
                request = urllib.request.Request(
                    url + path, body and json.dumps(body).encode(), headers
                )
                return json.load(
                    urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
                )

            sent = ask("/api/problems/double/submissions", {"source": DOUBLE})
            result = ask(sent["url"] + "?wait=20")["result"]
        finally:
            server.kill()
    assert result["verdict"] == "AC"
    assert result["confined"] is False
