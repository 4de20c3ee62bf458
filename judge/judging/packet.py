"""All that judging a problem takes, as bytes that can be stored or sent to another machine."""

import os
from typing import NamedTuple

import judge
from judge import cache
from judge.errors import JudgeError
from judge.files import write_whole
from judge.judging.grader import Grader
from judge.judging.records import Case
from judge.judging.suite import load_practice, load_suite
from judge.problem.model import Problem, restore_problem
from judge.sandbox.sandbox import Sandbox
from judge.values.codec import decode, encode


class Packet(NamedTuple):
    id: str  # Equal ids give equal verdicts.
    problem: Problem
    seed: int
    cases: list[Case]
    data: bytes


def make_packet(problem: Problem, seed: int, sandbox: Sandbox) -> Packet:
    with Grader(problem, sandbox, seed) as grader:
        cases, imported = load_suite(problem, seed, lambda: grader.oracle, confined=True)
        practice = load_practice(problem, seed, lambda: grader.oracle)
    above = os.path.dirname(problem.folder)
    files = {}
    for path in imported:
        with open(path, "rb") as file:
            files[os.path.relpath(path, above)] = file.read()
    identity = cache.digest(
        judge.__version__, problem.name, problem.digest, str(seed), encode(cases)
    )
    data = encode([judge.__version__, identity, problem, seed, cases, practice, files])
    return Packet(identity, problem, seed, cases, data)


def open_packet(data: bytes, sandbox: Sandbox) -> Grader:
    """A grader whose explanations are sought apart from the hidden cases."""
    version, *fields = decode(data)
    if version != judge.__version__:
        raise JudgeError(f"this machine has judge {judge.__version__}, and needs {version}")
    identity, problem_fields, seed, cases, practice, files = fields
    problem = restore_problem(problem_fields)
    if files and not os.path.isfile(problem.path):
        problem = _with_files(problem, files, os.path.join(cache.folder(), "packets", identity))
    grader = Grader(problem, sandbox, seed, practice=[Case(*case) for case in practice])
    grader.cases = [Case(*case) for case in cases]
    return grader


def _with_files(problem: Problem, files: dict[str, bytes], above: str) -> Problem:
    """Lays out the modules that the author's filter imports."""
    for name, content in files.items():
        if not name.startswith(os.pardir):
            os.makedirs(os.path.dirname(os.path.join(above, name)), mode=0o700, exist_ok=True)
            write_whole(os.path.join(above, name), content)
    folder = os.path.join(above, os.path.basename(problem.folder))
    return problem._replace(path=os.path.join(folder, os.path.basename(problem.path)))
