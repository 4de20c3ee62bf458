"""What many tests need: files, small problems and the real command."""

import json
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import judge

ROOT = Path(__file__).parent.parent
K_MEANS = "k-means-assignment"
SAMPLES = ROOT / "submissions" / K_MEANS
RIGHT = SAMPLES / "accepted" / "plain_loop.py"
LAST_TIE = SAMPLES / "wrong_answer" / "last_tie_wins.py"
COMMAND = [sys.executable, "-m", "judge"]
HEADER = "format: 1\ntitle: Test\nfunction: f\nreference: reference.py\n"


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


def run(source, problem="test", **options):
    return judge.run_source(dedent(source), problem, **options)


def cli(*words, prefix=(), **options):
    command = [*prefix, *COMMAND, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


def cli_json(*words, **options):
    return json.loads(cli(*words, "--json", **options).stdout)
