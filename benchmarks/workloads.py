"""The problems and classes that are timed, and the stopwatch."""

import csv
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
SAMPLES = HERE.parent / "submissions" / "k-means-assignment"
JUDGE = str(Path(sys.executable).with_name("judge"))
FULL = "k-means-assignment"
CASES = json.loads((HERE / "cases.json").read_text())
PLAIN = ["plain_loop", "plain_loop", "renamed_parameters", "math_dist", "main_guard", "plain_loop"]
NUMPY = ["numpy_broadcast", "numpy_identity"]
WRONG = ["manhattan", "one_based", "first_two_coordinates", "truncates"]


def stored_problem(name, cases):
    """A problem of stored cases alone, and the same cases for the peers."""
    folder = Path("problems", name)
    folder.mkdir(parents=True)
    (folder / "reference.py").write_text((SAMPLES / "accepted/plain_loop.py").read_text())
    lines = [
        "format: 1",
        "title: Benchmark",
        "function: k_means_assignment",
        "reference: reference.py",
    ]
    entries = [
        {"name": one["name"], "args": one["args"], "expect": one["expected"]} for one in cases
    ]
    lines += ["cases:", *(f"  - {json.dumps(entry)}" for entry in entries)]
    (folder / "problem.yaml").write_text("\n".join(lines))
    Path(f"{name}.json").write_text(json.dumps(cases))


def mixed_sources(count, wrong=WRONG):
    """Distinct code: 60% plain Python, 20% numpy and 20% wrong."""
    right = [f"accepted/{name}" for name in PLAIN + NUMPY]
    for index in range(count):
        mistake = f"wrong_answer/{wrong[(index // 10 * 2 + index % 2) % len(wrong)]}"
        name = right[index % 10] if index % 10 < len(right) else mistake
        yield (SAMPLES / f"{name}.py").read_text() + f"\nSTUDENT = {index}\n"


def write_class(folder, sources):
    os.mkdir(folder)
    paths = []
    for index, source in enumerate(sources):
        paths.append(f"{folder}/s{index:05}.py")
        Path(paths[-1]).write_text(source)
    return paths


def timed(*command, codes=(0,)):
    """Seconds, and the peak megabytes of its largest process."""
    started = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode in codes, (command, process.returncode)
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def median_time(*command, codes=(0,), rounds=7):
    return statistics.median(timed(*command, codes=codes)[0] for _ in range(rounds))


def grade(folder, problem):
    """Seconds, megabytes and verdicts, with no stored results."""
    out = f"out-{time.monotonic_ns()}"
    # One seed throughout, so that the cases come from the cache and every run has the same.
    words = ["--problem", problem, "--out", out, "--seed", "0"]
    seconds, megabytes = timed(JUDGE, "grade", folder, *words)
    with open(f"{out}/grades.csv", encoding="utf-8-sig") as file:
        return seconds, megabytes, [row["verdict"] for row in csv.DictReader(file)]
