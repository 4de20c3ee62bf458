"""All that judging a problem takes, as bytes that can be stored or sent to another machine."""

import os
from typing import NamedTuple

import judge
from judge.base import cache
from judge.base.errors import JudgeError
from judge.grading.grader import Grader
from judge.model.case import Case
from judge.model.problem import Problem, restore_problem
from judge.sandbox.sandbox import Sandbox
from judge.suite.build import load_practice
from judge.values.codec import decode, encode


class Packet(NamedTuple):
    id: str  # Equal ids give equal verdicts.
    problem: Problem
    seed: int
    cases: list[Case]
    data: bytes


def secret_seed() -> int:
    """One that no student can guess, and so redraw the hidden cases."""
    return int.from_bytes(os.urandom(12))


def make_packet(problem: Problem, seed: int, sandbox: Sandbox) -> Packet:
    with Grader(problem, sandbox, seed) as grader:
        cases, practice = grader.cases, load_practice(grader)
    identity = cache.digest(
        judge.__version__, problem.name, problem.digest, str(seed), encode(cases)
    )
    data = encode([judge.__version__, identity, problem, seed, cases, practice])
    return Packet(identity, problem, seed, cases, data)


def open_packet(data: bytes, sandbox: Sandbox) -> Grader:
    """A grader whose explanations are sought apart from the hidden cases."""
    version, *fields = decode(data)
    if version != judge.__version__:
        raise JudgeError(f"this machine has judge {judge.__version__}, and needs {version}")
    _, problem, seed, cases, practice = fields
    grader = Grader(restore_problem(problem), sandbox, seed, [Case(*case) for case in practice])
    grader.cases = [Case(*case) for case in cases]
    return grader
