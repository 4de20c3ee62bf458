"""Draws a problem's random cases in a fresh, confined process.

Hypothesis's draws depend on the hash seed and on the modules that are loaded, so in a process
that has done other work, one seed would give other cases.
"""

from typing import NamedTuple

from judge.inputs.confined_code import ConfinedCode
from judge.model.problem import Problem
from judge.sandbox.sandbox import Sandbox

MAX_SECONDS = 600


class Drawn(NamedTuple):
    inputs: list[list[bytes]]  # For each block.
    made_from: dict[str, str]


def draw_blocks(problem: Problem, seed: int | str, sandbox: Sandbox) -> Drawn:
    with ConfinedCode(problem, sandbox, MAX_SECONDS) as code:
        inputs = [
            code.run(f"drawing `{block.name}`", "judge.inputs.blocks", "draw_block", at, str(seed))
            for at, block in enumerate(problem.blocks)
        ]
        return Drawn(inputs, code.made_from)
