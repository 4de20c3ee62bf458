"""Each command, on the full k-means problem and on inputs that are far larger than usual."""

import json
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

from workloads import FULL, JUDGE, SAMPLES, grade, median_time, mixed_sources, timed, write_class

RIGHT = SAMPLES / "accepted/plain_loop.py"
MISTAKES = [path.stem for path in sorted(SAMPLES.glob("wrong_answer/*.py"))]
IN_A_SCRIPT = """
import sys, time, judge
for _ in range(8):
    started = time.perf_counter()
    assert judge.run(sys.argv[1]).accepted
    print(time.perf_counter() - started)
"""


def single_runs():
    timed(JUDGE, "--version")
    first, first_megabytes = timed(JUDGE, "run", RIGHT)
    yield "judge run, the first time", f"{first:.2f} s, {first_megabytes:.0f} MB", "3 s, 100 MB"
    megabytes = timed(JUDGE, "run", RIGHT)[1]
    yield (
        "judge run, accepted",
        f"{median_time(JUDGE, 'run', RIGHT):.2f} s, {megabytes:.0f} MB",
        "0.3 s, 100 MB",
    )
    for label, pattern, target in [
        ("the slowest accepted sample", "accepted/*.py", "0.3 s"),
        ("the slowest wrong sample, with shrinking", "wrong_answer/*.py", "1.5 s"),
        ("an endless loop", "time_limit_exceeded/endless_loop.py", "3 s"),
    ]:
        times = [
            median_time(JUDGE, "run", path, codes=(0, 1), rounds=3)
            for path in SAMPLES.glob(pattern)
        ]
        yield f"judge run, {label}", f"{max(times):.2f} s", target
    quadratic = SAMPLES / "time_limit_exceeded/quadratic.py"
    seconds, _ = timed(JUDGE, "run", "--growth", quadratic, codes=(1,))
    yield "judge run --growth, a quadratic sample", f"{seconds:.1f} s", "10 s"
    output = subprocess.run(
        [sys.executable, "-c", IN_A_SCRIPT, RIGHT], capture_output=True, check=True
    )
    yield (
        "judge.run() in a script",
        f"{statistics.median(map(float, output.stdout.split())):.2f} s",
        "",
    )
    for words in (["list"], ["show", FULL], ["doctor"]):
        yield f"judge {words[0]}", f"{median_time(JUDGE, *words, rounds=3):.2f} s", ""
    Path("total.py").write_text("def total(x: list[int]) -> int: return sum(x)")
    Path("roster.csv").write_text("name,id\n" + "".join(f"S{at},{at}\n" for at in range(1000)))
    for words in (
        ["new", "total", "--from", "total.py"],
        ["case", "add", "total", "total([1, 2])"],
        ["gradescope", FULL],
        ["links", "roster.csv"],
        ["schema"],
    ):
        yield f"judge {words[0]}, once", f"{timed(JUDGE, *words)[0]:.2f} s", ""
    shutil.rmtree("cache")
    yield "judge verify, with nothing cached", f"{timed(JUDGE, 'verify', FULL)[0]:.1f} s", "20 s"


def _class_of(size, target):
    write_class(f"class{size}", mixed_sources(size, MISTAKES))
    seconds, megabytes, verdicts = grade(f"class{size}", FULL)
    assert (verdicts.count("AC"), verdicts.count("WA")) == (size * 4 // 5, size // 5)
    return f"judge grade, {size:,} submissions", f"{seconds:.1f} s, {megabytes:.0f} MB", target


def whole_class():
    yield _class_of(1000, "60 s")


def huge_class():
    yield _class_of(10_000, "ten times as long, 500 MB")


def _problem(name, reference, spec):
    Path("problems", name).mkdir(parents=True)
    Path("problems", name, "reference.py").write_text(reference)
    header = f"format: 1\ntitle: Large\nfunction: {name}\nreference: reference.py\n"
    Path("problems", name, "problem.yaml").write_text(header + spec)
    return f"problems/{name}/reference.py"


def _large_results():
    spec = "limits: {time_ms: 2000}\ncases: [{args: [1000000]}]\ncompare: {tolerance: 1.0e-6"
    for name, rules in (("in_order", "}"), ("any_order", ", any_order: true}")):
        source = f"def {name}(n): return [at / 7 + SHIFT for at in range(n - 1)] + [LAST]"
        timed(JUDGE, "run", _problem(name, f"SHIFT, LAST = 0, -1\n{source}", spec + rules))
        times = []
        for constants in ("0, -1", "1e-9, -1", "1e-9, -2"):
            Path("mine.py").write_text(f"SHIFT, LAST = {constants}\n{source}")
            times.append(f"{timed(JUDGE, 'run', 'mine.py', codes=[int('-2' in constants)])[0]:.1f}")
        yield f"a million floats, {name}: same, close, wrong", f"{', '.join(times)} s", ""


def large_inputs():
    million = "sizes: {n: [1, 1000000]}\narguments: {x: {type: 'list[int]', shape: [n]}}\nrandom: 1"
    many = "cases:\n" + "".join(f"  - {json.dumps({'args': [[at, 1]]})}\n" for at in range(5000))
    for label, name, spec in [
        ("a million-element argument", "big", million),
        ("5,000 cases", "many", many),
    ]:
        right = _problem(name, f"def {name}(x): return x[::-1]", spec)
        Path("wrong.py").write_text(f"def {name}(x): return x[:999][::-1] if len(x) > 2 else x")
        first = timed(JUDGE, "run", right)[0]
        again, wrong = (
            median_time(JUDGE, "run", one, codes=(0, 1), rounds=3) for one in (right, "wrong.py")
        )
        yield f"{label}: first, again, wrong", f"{first:.2f}, {again:.2f}, {wrong:.2f} s", ""
    yield from _large_results()
    timed(JUDGE, "grade", RIGHT, "--problem", FULL, "--out", "warm", "--seed", "0")
    for label, names, size in [
        ("endless loops", ["time_limit_exceeded/endless_loop"], 20),
        ("wrong answers", [f"wrong_answer/{name}" for name in MISTAKES], 240),
    ]:
        sources = [
            (SAMPLES / f"{names[at % len(names)]}.py").read_text() + f"\nN = {at}"
            for at in range(size)
        ]
        write_class(label, sources)
        yield f"judge grade, {size} {label}", f"{grade(label, FULL)[0]:.1f} s", ""
