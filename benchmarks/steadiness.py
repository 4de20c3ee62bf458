"""One class, with every verdict in it, judged twenty times: idle, then beside busy processes."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from workloads import FULL, SAMPLES, grade, write_class

ROUNDS, BUSY = 10, 8
SPIN = "import time\nend = time.time() + 900\nwhile time.time() < end: pass"


def _judges_processes():
    """The ids of every worker, fork server and child on this machine."""
    found = set()
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            command = (folder / "cmdline").read_bytes()
            if b"judge.workers.process" in command or b"judge.sandbox.inside" in command:
                found.add(folder.name)
    return found


def twenty_times():
    others = _judges_processes()
    os.mkdir("scratch")
    os.environ["TMPDIR"] = os.path.abspath("scratch")
    samples = sorted(SAMPLES.glob("*/*.py"))
    write_class("class", [path.read_text() for path in samples])
    runs = [grade("class", FULL)[2] for _ in range(ROUNDS)]
    busy = [subprocess.Popen([sys.executable, "-c", SPIN]) for _ in range(BUSY)]
    try:
        runs += [grade("class", FULL)[2] for _ in range(ROUNDS)]
    finally:
        for process in busy:
            process.kill()
            process.wait()
        del os.environ["TMPDIR"]
    changed = sum(len(set(verdicts)) > 1 for verdicts in zip(*runs))
    yield f"Verdicts that changed, of {len(samples)}", str(changed), "0"
    left = len(os.listdir("scratch")) + len(list(Path().rglob("*.tmp")))
    running = len(_judges_processes() - others)
    yield "Processes, and temporary files, left behind", f"{running}, {left}", "0, 0"
