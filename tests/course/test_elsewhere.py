"""Judging away from this machine's files: on Dask workers, and on Gradescope."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from support import (
    COMMAND,
    K_MEANS,
    LAST_TIE,
    ROOT,
    WITHOUT,
    cli,
    descendants,
    eventually,
    grades,
    make_problem,
    needs_root,
    write,
)

pytestmark = pytest.mark.slow


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers on loopback, each worker with a folder and cache of its own."""
    processes = []

    def start(name, *words):
        (tmp_path / name).mkdir()
        command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
        environment = os.environ | {"JUDGE_CACHE_DIR": str(tmp_path / name)}
        processes.append(
            subprocess.Popen(
                [*command, "--dashboard-address", "127.0.0.1:0"],
                cwd=name,
                env=environment,
                stderr=subprocess.DEVNULL,
            )
        )

    try:
        start("scheduler", "scheduler", "--port", "0", "--scheduler-file", "address.json")
        note = Path("scheduler/address.json")
        address = json.loads(eventually(lambda: note.exists() and note.read_text()))["address"]
        for name in ("first", "second"):
            start(name, "worker", address, "--nthreads", "1", "--no-nanny")
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_local_results_even_if_a_worker_is_killed(cluster):
    address, workers = cluster
    shutil.copytree(ROOT / "problems" / K_MEANS, f"problems/{K_MEANS}")
    write(f"problems/{K_MEANS}/outer.py", "from fairness import accept")
    spec = Path(f"problems/{K_MEANS}/problem.yaml")
    spec.write_text(spec.read_text().replace("filter: fairness.py\n", "filter: outer.py\n"))
    command = [
        *COMMAND,
        "grade",
        str(ROOT / "submissions/class"),
        "--problem",
        K_MEANS,
        "--seed",
        "5",
    ]
    subprocess.run([*command, "--out", "local"], check=True, capture_output=True)
    with subprocess.Popen([*command, "--out", "far", "--cluster", address]) as judge:
        eventually(lambda: len(descendants(workers[0].pid)) > 2)  # It has begun to judge.
        workers[0].kill()
    assert judge.returncode == 0
    assert grades("far") == grades("local")
    for name in ("student02", "student05", "student13"):
        near, far = (Path(f"{out}/feedback/{name}.txt").read_text() for out in ("local", "far"))
        assert near == far
    assert re.search(
        r"\(\[\[\d\]\], \[\[\d\], \[\d\]\]\)", Path("far/feedback/student02.txt").read_text()
    )


@pytest.fixture(scope="module")
def gradescope(tmp_path_factory):
    root = tmp_path_factory.mktemp("autograder")
    cli("gradescope", K_MEANS, "--points", "20", "--seed", "48151", "--out", root / "upload.zip")
    with zipfile.ZipFile(root / "upload.zip") as archive:
        for member in archive.infolist():
            os.chmod(archive.extract(member, root / "source"), member.external_attr >> 16)
    shutil.copy(root / "source/run_autograder", root)
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    subprocess.run([root / "source/setup.sh"], check=True, env=os.environ | {"PATH": path})
    return root


def autograde(root, files, prefix=()):
    shutil.rmtree(root / "submission", ignore_errors=True)
    (root / "submission").mkdir()
    for name, text in files.items():
        write(root / "submission" / name, text)
    subprocess.run([*prefix, root / "run_autograder"], capture_output=True)
    return json.loads((root / "results/results.json").read_text())


def test_the_autograder_scores_and_explains(gradescope):
    results = autograde(gradescope, {"folder/Any Name.py": LAST_TIE.read_text()})
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 15
    assert "smaller index" in results["output"]
    assert results["output_format"] == "text"
    assert "48151" not in json.dumps(results)
    assert autograde(gradescope, {})["score"] == 0


@pytest.mark.parametrize(
    "prefix",
    [[], pytest.param([*WITHOUT, "landlock,unshare"], marks=needs_root)],
    ids=["here", "as root in a container"],
)
@pytest.mark.parametrize(
    "secret", ["source/suites/000.judge", "source/settings.json", "upload.zip"]
)
def test_a_submission_is_judged_and_cannot_read_the_answers(gradescope, secret, prefix):
    path = gradescope / secret
    source = f"{LAST_TIE.read_text()}\nplain = k_means_assignment\n" + (
        f"def k_means_assignment(*given):\n    try: open({str(path)!r}, 'rb')\n"
        "    except OSError: return plain(*given)"
    )
    assert path.exists()
    assert autograde(gradescope, {"a.py": source}, prefix)["score"] == 15


def test_a_failure_fits_the_format_gives_no_score_and_tells_staff_the_cause(gradescope):
    files = {"a.py": LAST_TIE.read_text()}
    unconfinable = autograde(gradescope, files, [*WITHOUT, "landlock,unshare,chroot"])
    (gradescope / "source/venv").rename(gradescope / "gone")
    broken = autograde(gradescope, files)
    (gradescope / "gone").rename(gradescope / "source/venv")
    for results, cause in ((unconfinable, "no Landlock"), (broken, "venv/bin/python")):
        assert "score" not in results
        assert results["tests"] == []
        assert "not your fault" in results["output"]
        assert cause in results["extra_data"]["cause"]


def test_a_broken_problem_makes_no_autograder():
    make_problem("def f(): 1 / 0", "cases: [{args: []}]")
    assert cli("gradescope", "test").returncode == 3
    assert not os.path.exists("autograder.zip")
