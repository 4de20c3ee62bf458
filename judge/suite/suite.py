"""A problem's cases with their answers: built once for each seed, cached, and sent to workers."""

import os
import pickle
from contextlib import closing
from typing import NamedTuple

import judge
from judge.base import cache
from judge.base.errors import InputError, JudgeError
from judge.checking.checks import Checks
from judge.model import Case, Problem
from judge.sandbox.sandbox import Sandbox
from judge.values.codec import decode, encode


class Suite(NamedTuple):
    """A problem with its drawn and answered cases, for one seed. Judging needs nothing else."""

    id: str  # Equal ids give equal verdicts.
    problem: Problem
    seed: int
    cases: list[Case]
    practice: list[Case]  # Small cases that are drawn without the seed, and may be shown.

    def to_bytes(self) -> bytes:
        return encode([judge.__version__, pickle.dumps(self)])


def suite_from_bytes(data: bytes) -> Suite:
    version, pickled = decode(data)
    if version != judge.__version__:
        raise JudgeError(f"this machine has judge {judge.__version__}, and needs {version}")
    suite: Suite = pickle.loads(pickled)
    return suite


def secret_seed() -> int:
    """One that no student can guess, and so redraw the hidden cases."""
    return int.from_bytes(os.urandom(12))


def refuse_handout(problem: Problem) -> None:
    if problem.answered is not None:
        raise InputError(
            f"{problem.path}: this is a handout's copy, with no reference: use the problem itself"
        )


def make_suite(problem: Problem, seed: int, sandbox: Sandbox) -> Suite:
    refuse_handout(problem)
    with closing(Checks(problem, sandbox)) as checks:
        cases, practice = load_cases(checks, seed), load_cases(checks, None)
    made_of = judge.__version__, problem.name, problem.digest, str(seed), encode(cases)
    identity = cache.digest(*made_of, *["unconfined"] * (not sandbox.confined))
    return Suite(identity, problem, seed, cases, practice)


def load_cases(checks: Checks, seed: int | None) -> list[Case]:
    """The cases of a seed, or with None the practice cases."""
    problem = checks.problem
    if problem.answered is not None:
        return list(problem.answered)
    purpose = "practice" if seed is None else f"seed {seed if problem.inputs.blocks else 0}"
    key = cache.key_for(purpose, str(checks.sandbox.confined), problem.digest, problem.folder)
    cases: list[Case] | None = cache.fetch(key)
    if not cases:
        from judge.suite.build import build_cases, build_practice

        cases, made_from = build_practice(checks) if seed is None else build_cases(checks, seed)
        cache.store(key, cases, made_from)
    return cases
