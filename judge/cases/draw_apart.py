"""Draws a problem's random cases in a fresh interpreter.

Hypothesis's draws depend on the hash seed and on the modules that are loaded, so in the caller's
process one seed would give different cases to the command line and to a script.
"""

import os
import subprocess
import sys
import tempfile
from typing import Any, NamedTuple

from judge.errors import InputError, JudgeError, ProblemCodeError
from judge.problem.model import Problem, restore_problem
from judge.sandbox.launch import ENVIRONMENT, bootstrap
from judge.values.codec import decode, encode

MAX_SECONDS = 600


class Drawn(NamedTuple):
    inputs: list[list[bytes]]  # For each block.
    made_from: dict[str, str]


def draw_blocks(problem: Problem, seed: int | str) -> Drawn:
    if not problem.blocks:
        return Drawn([], {})
    code = bootstrap("from judge.cases.draw_apart import main; main()")
    with tempfile.TemporaryDirectory(prefix="judge-") as scratch:
        settings = {"HYPOTHESIS_STORAGE_DIRECTORY": scratch, "HYPOTHESIS_NO_PLUGINS": "1"}
        try:
            done = subprocess.run(
                [sys.executable, "-P", "-c", code],
                input=encode([problem._replace(stored=()), str(seed)]),
                capture_output=True,
                env=ENVIRONMENT | settings,
                timeout=MAX_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise JudgeError(f"{problem.path}: drawing cases took over {MAX_SECONDS} s") from None
    if done.returncode or not done.stdout:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise JudgeError(f"{problem.path}: drawing cases failed: {last_words}")
    state, answer = decode(done.stdout)
    if state != "drawn":
        raise (InputError if state == InputError.__name__ else ProblemCodeError)(answer)
    return Drawn(*answer)


def main() -> None:
    fields, seed = decode(sys.stdin.buffer.read())
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # The author's code may print.
    answer: list[Any]
    try:
        answer = ["drawn", _draw(restore_problem(fields), seed)]
    except (InputError, JudgeError) as error:
        answer = [type(error).__name__, str(error)]
    with answers:
        answers.write(encode(answer))
    os._exit(0)


def _draw(problem: Problem, seed: str) -> Drawn:
    import gc

    from hypothesis.internal.conjecture import providers

    from judge.cases.draw import draw_block
    from judge.problem.domain import Domain

    gc.freeze()
    # Hypothesis mixes in constants from source files outside site-packages, so cases would
    # depend on where the judge is installed. It has no setting for this.
    vars(providers)["is_local_module_file"] = lambda _: False
    domain = Domain(problem)
    inputs = []
    for block in problem.blocks:
        try:
            collector = draw_block(domain, block.options, f"{seed}/{block.name}")
        except (TypeError, ValueError, ArithmeticError) as error:
            complaint = f"`arguments` declares values that cannot be made: {error}"
            raise InputError(f"{problem.path}:{block.line}: {complaint}") from None
        if not collector.found:
            reason = next(iter(collector.complaints.most_common(1)), ("none was drawn",))[0]
            tries = f"`{block.name}` gave no allowed case in {collector.tries:,} tries"
            raise InputError(f"{problem.path}:{block.line}: {tries}. Mostly, {reason}")
        inputs.append(list(collector.found))
    return Drawn(inputs, domain.code.made_from)
