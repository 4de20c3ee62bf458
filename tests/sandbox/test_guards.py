import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support import (
    K_MEANS,
    RIGHT,
    ROOT,
    WITHOUT,
    cli,
    cli_json,
    make_problem,
    needs_root,
    run,
    write,
)

import judge
from judge.model import Limits, Program
from judge.sandbox.doctor.checks import run_checks
from judge.sandbox.inside.wire import MAX_PRINTED_BYTES
from judge.sandbox.runner import Runner
from judge.sandbox.sandbox import Sandbox

pytestmark = pytest.mark.slow


def attempt(statement, **options):
    """AC if the statement runs."""
    make_problem("def f(): return 1", "limits: {time_ms: 3000}\ncases: [{args: []}]")
    imports = "import ctypes, fcntl, mmap, os, resource, socket, subprocess, threading, time"
    return run(f"{imports}\ndef f():\n    {statement}\n    return 1", **options)


def test_the_doctor_finds_that_every_guard_holds():
    done = cli("doctor")
    assert done.returncode == 0
    assert done.stdout.count("✗") == 0
    assert "cannot use the network" in done.stdout


def test_the_doctors_checks_fail_without_confinement():
    with Sandbox(confined=False) as sandbox:
        held = [claim for claim, holds in run_checks(sandbox) if holds]
    assert held == [
        "can use the standard library, numpy and threads",
        "is stopped at the output limit",
        "is stopped at the time limit",
        "is stopped at the time limit while it sleeps",
        "can write in its working folder",
        "starts each case in an empty folder",
        "is stopped at the folder's limit on files",
    ]


def test_a_mount_namespace_stands_in_for_landlock():
    if subprocess.run(["unshare", "-Urm", "true"], capture_output=True).returncode:
        pytest.skip("this machine refuses user namespaces")
    done = cli("doctor", prefix=[*WITHOUT, "landlock"])
    assert done.returncode == 0
    assert "seccomp, mount-namespace" in done.stdout
    assert cli_json("run", RIGHT, prefix=[*WITHOUT, "landlock"])["verdict"] == "AC"


@needs_root
def test_root_in_a_container_gets_a_chroot():
    prefix = [*WITHOUT, "landlock,unshare"]
    done = cli("doctor", prefix=prefix)
    assert done.returncode == 0
    assert "seccomp, chroot" in done.stdout
    make_problem("def f(): return 1", "packages: [scipy]\ncases: [{args: []}]")
    statements = {
        "import sqlite3, ssl, scipy.linalg; open(os.devnull, 'w').write('x')": "AC",
        "os.open(os.__file__, os.O_WRONLY)": "RE",
        "os.open('/new', os.O_CREAT)": "RE",
        f"open({os.path.abspath('problems/test/reference.py')!r})": "RE",
    }
    for statement, verdict in statements.items():
        mine = write("mine.py", f"import os\ndef f(): {statement}; return 1")
        assert cli_json("run", mine, prefix=prefix)["verdict"] == verdict, statement


def test_with_no_way_to_confine_the_judge_refuses_and_offers_no_sandbox():
    prefix = [*WITHOUT, "landlock,unshare,chroot"]
    done = cli("run", RIGHT, prefix=prefix)
    assert done.returncode == 3
    assert done.stdout == ""
    assert "--no-sandbox" in done.stderr
    result = cli_json("run", RIGHT, "--no-sandbox", prefix=prefix)
    assert result["verdict"] == "AC"
    assert result["sandbox"] == []
    assert result["confined"] is False


def test_off_linux_the_judge_explains_itself(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(judge.JudgeError, match="needs Linux"):
        judge.run(RIGHT)


@pytest.mark.parametrize(
    "path",
    [
        ROOT / "problems" / K_MEANS / "reference.py",
        RIGHT,
        Path(judge.__file__),
        Path(yaml.__file__),
        Path("/proc/self/maps"),
    ],
    ids=lambda path: path.name,
)
def test_files_outside_the_libraries_cannot_be_read(path):
    statement = f"open({str(path)!r}).close()"
    assert attempt(statement).verdict == "RE"
    assert attempt(statement, sandbox=False).verdict == "AC"


def test_the_cache_cannot_be_read():
    attempt("pass")
    entry = next(Path(os.environ["JUDGE_CACHE_DIR"], "entries").iterdir())
    assert attempt(f"open({str(entry)!r}).close()").verdict == "RE"


def test_the_environment_is_not_passed_on(monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", "secret")
    assert attempt("assert 'secret' not in os.environ.values()").verdict == "AC"


@pytest.mark.parametrize(
    "change",
    [
        "open(P, 'a').write('x')",
        "os.truncate(P, 0)",
        "os.open(P, os.O_RDONLY | os.O_TRUNC)",
        "os.rename(P, P + '2')",
        "os.link(P, P + '2')",
        "os.symlink(P, P + '2')",
        "os.mkdir(P + '2')",
        "os.utime(P, (0, 0))",
        "os.chmod(P, 0o777)",
        "os.unlink(P)",
    ],
)
def test_no_file_can_be_changed(change):
    path = write("kept/file", "text").resolve()
    before = path.stat()
    result = attempt(f"P = {str(path)!r}; {change}")
    assert result.reason.startswith(("PermissionError", "FileNotFoundError"))
    assert os.listdir("kept") == ["file"]
    assert path.stat() == before


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
@pytest.mark.parametrize("family", [socket.AF_INET, socket.AF_UNIX])
def test_a_listener_cannot_be_reached(family, kind):
    with socket.socket(family, kind) as listener:
        listener.bind(("127.0.0.1", 0) if family == socket.AF_INET else "")
        if kind == socket.SOCK_STREAM:
            listener.listen()
        statement = f"socket.socket({family:d}, {kind:d}).connect({listener.getsockname()!r})"
        assert attempt(statement).reason.startswith("PermissionError")
        assert attempt(statement, sandbox=False).verdict == "AC"


@pytest.mark.parametrize(
    "statement",
    [
        "os.fork() or os._exit(0)",
        "subprocess.run(['true'])",
        "os.waitpid(os.posix_spawn('/bin/true', ['true'], {}), 0)",
        "socket.socketpair(type=socket.SOCK_DGRAM)",
        "mmap.mmap(-1, 4096)",
        "assert ctypes.CDLL(None).memfd_create(b'x', 0) >= 0",
        "fcntl.flock(open(os.__file__), fcntl.LOCK_SH)",
        "[os.dup(0) for _ in range(200)]",
    ],
)
def test_other_ways_out_are_refused(statement):
    assert attempt(statement).verdict in ("RE", "MLE")
    assert attempt(statement, sandbox=False).verdict == "AC"


@pytest.mark.parametrize(
    "template",
    [
        "os.kill({}, 15)",
        "os.setpriority(os.PRIO_PROCESS, {}, 5)",
        "resource.prlimit({}, resource.RLIMIT_NOFILE, (9, 9))",
        "os.sched_setaffinity({}, [0])",
    ],
)
def test_another_process_cannot_be_affected(template):
    with subprocess.Popen(["sleep", "20"]) as bystander:
        result = attempt(template.format(bystander.pid))
        alive = bystander.poll() is None
        bystander.kill()
    assert result.reason.startswith("PermissionError")
    assert alive is True


def test_threads_are_limited():
    start = "threading.stack_size(1 << 16); [threading.Thread(target=time.sleep, args=(2,)).start()"
    assert "threads" in attempt(f"{start} for _ in range(400)]; time.sleep(0.1)").reason


def test_the_child_holds_no_answer():
    make_problem("def f(): return 'the' + 'answer' * 2", "cases: [{args: []}]")
    result = run("""
        import gc
        def f():
            for holder in gc.get_objects():
                for part in gc.get_referents(holder):
                    if isinstance(part, (str, bytes)) and 'answer' * 2 in str(part)[:999]:
                        if 'the' in str(part):
                            return part
    """)
    assert result.counterexample.got is None


@pytest.mark.parametrize(
    "statement",
    [
        "import asyncio; asyncio.run(asyncio.sleep(0))",
        "from concurrent.futures import ThreadPoolExecutor as P; list(P(8).map(abs, range(99)))",
        "from multiprocessing.pool import ThreadPool; ThreadPool(2).map(abs, [1])",
        "import decimal, fractions, hashlib, json, logging, sqlite3, statistics, uuid, zlib",
        "import numpy as np; np.linalg.svd(np.random.default_rng().random((50, 50)))",
        "import dataclasses; dataclasses.make_dataclass('Point', ['x'])(1)",
    ],
)
def test_ordinary_code_is_not_hindered(statement):
    assert attempt(statement).reason == ""


def test_a_package_is_available_only_if_the_problem_names_it():
    source = "from scipy.spatial.distance import cityblock\ndef f(): return cityblock([0], [1])"
    make_problem("def f(): return 1", "cases: [{args: []}]")
    assert "not available" in run(source).hints[0]
    make_problem("def f(): return 1", "packages: [scipy]\ncases: [{args: []}]")
    assert run(source).verdict == "AC"


@pytest.mark.parametrize(
    ("package", "statement"),
    [
        (
            "matplotlib",
            "import matplotlib.pyplot as p; p.title('a'); p.gcf().canvas.draw(); p.show()",
        ),
        ("pandas", "import pandas as p; str(p.DataFrame({'a': [1]}).groupby('a').size())"),
        ("pandas", "import pandas as p; p.Timestamp('2027-01-01', tz='Europe/Paris')"),
        ("scipy", "from scipy import optimize, stats; optimize.minimize(stats.norm.pdf, 1)"),
        ("sklearn", "from sklearn.cluster import KMeans; KMeans(2).fit([[0], [1], [5]])"),
    ],
)
def test_the_usual_packages_work(package, statement):
    spec = f"packages: [{package}]\nlimits: {{time_ms: 5000}}\ncases: [{{args: []}}]"
    make_problem("def f(): return 1", spec)
    assert run(f"def f():\n    {statement}\n    return 1").reason == ""


def test_one_child_cannot_reach_anothers_output():
    def runner(source):
        return Runner(sandbox, Program(source, "a.py", "f", {}), Limits(5, 1 << 26, 1))

    with (
        Sandbox() as sandbox,
        runner("from os import getpid as f") as first,
        runner("def f(pid): open(f'/proc/{pid}/fd/1', 'a')") as second,
    ):
        pid = first.call().last.returned
        assert "OSError" in second.call(pid).error.lineage


def test_a_child_holds_no_power_no_spare_descriptor_and_no_unbounded_output():
    source = (
        "import os\ndef f(megabytes):\n    print('x' * (megabytes << 20))\n    return os.getpid()"
    )
    program, limits = Program(source, "a.py", "f", {}), Limits(5, 1 << 28, 1)
    with Sandbox() as sandbox, Runner(sandbox, program, limits) as runner:
        process = Path("/proc", str(runner.call(0).last.returned))
        status = dict(
            line.split(":\t")
            for line in (process / "status").read_text().splitlines()
            if ":\t" in line
        )
        assert sorted(os.listdir(process / "fd")) == ["0", "1", "2", "3"]
        assert runner.call(40).printed_bytes == MAX_PRINTED_BYTES
    may_read_any_file = 1 << 2
    assert int(status["CapPrm"], 16) & ~may_read_any_file == 0
    assert status["NoNewPrivs"] == "1"


def test_a_file_that_the_judge_inherited_open_is_not_passed_on():
    with open(write("secret", "text")) as file:
        inherited = os.dup2(file.fileno(), 300)
    try:
        assert "Bad file descriptor" in attempt("os.read(300, 4)").reason
    finally:
        os.close(inherited)


def test_it_runs_on_a_python_that_has_no_limit_on_digits():
    """As Ubuntu 22.04's 3.11.0rc1. Every interpreter that the judge starts imports this package."""
    shutil.copytree(ROOT / "judge", "copy/judge")
    with open("copy/judge/__init__.py", "a") as file:
        file.write("import sys\ndel sys.set_int_max_str_digits, sys.get_int_max_str_digits\n")
    make_problem("def f(): return 5001", "cases: [{args: []}]")
    mine = write("mine.py", "def f(): return len(str(10**5000))")
    result = cli_json("run", mine, env=os.environ | {"PYTHONPATH": os.path.abspath("copy")})
    assert result["verdict"] == "AC"
