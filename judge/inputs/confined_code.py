"""Calls the author's filters and generators in the sandbox.

A problem may have come with a student's files, so its Python never runs in the judge's process.
"""

import os
import pickle
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property
from random import Random
from typing import Any

from judge.base import cache
from judge.base.errors import InputError, ProblemCodeError
from judge.model import Block, Ending, Limits, Problem, Program
from judge.sandbox.runner import Runner
from judge.sandbox.sandbox import Sandbox

MAX_CALL_SECONDS = 30
MAX_DRAWING_SECONDS = 600
MAX_MEMORY_BYTES = 2 << 30
_TASKS = "judge.inputs.author_code"


class ConfinedCode:
    """Has the methods of `AuthorCode`. Its process starts at the first call."""

    def __init__(self, problem: Problem, sandbox: Sandbox, seconds: float = MAX_CALL_SECONDS):
        self._problem, self._sandbox, self._seconds = problem, sandbox, seconds
        self._folder = os.path.realpath(problem.folder)
        self._path = os.path.join(self._folder, os.path.basename(problem.path))
        self._opened: set[str] = set()

    def warm_up(self) -> None:
        """Starts the fork server on another core, if there is a filter to ask."""
        if self._problem.inputs.filter:
            self._sandbox.warm_up(self._runner.program.environment)

    def close(self) -> None:
        if "_runner" in vars(self):
            self._runner.restart()

    @property
    def made_from(self) -> dict[str, str]:
        """The digest of each data file that the author's code has read."""
        inside = self._folder + os.sep
        files = filter(os.path.isfile, map(os.path.realpath, self._opened))
        return {file: cache.digest_file(file) for file in files if file.startswith(inside)}

    def filter_complaint(self, reference: str, arguments: Sequence[Any]) -> str | None:
        complaint: str | None = self.run(
            reference, _TASKS, "ask_filter", reference, list(arguments)
        )
        return complaint

    def generate(self, reference: str, rng: Random, sizes: dict[str, int]) -> Any:
        return self.run(reference, _TASKS, "ask_generator", reference, rng.getrandbits(64), sizes)

    def run(self, subject: str, module: str, function: str, *arguments: object) -> Any:
        """Calls `function(AuthorCode, *arguments)` from one of the judge's modules."""
        observation = self._runner.call(module, function, *arguments)
        if not observation.last.value:
            error = observation.error
            cause = {
                Ending.TIMED_OUT: f"it took over {self._seconds:g} s",
                Ending.OUT_OF_MEMORY: f"it needed over {MAX_MEMORY_BYTES >> 30} GB",
                Ending.FINISHED: f"{error.name}: {error.message}",
            }.get(observation.ending, error.message or "it gave too much output")
            raise ProblemCodeError(f"{self._problem.path}: {subject} failed: {cause}")
        raised, answer, opened = observation.last.returned
        if raised:
            kind = InputError if raised == InputError.__name__ else ProblemCodeError
            raise kind(answer.replace(self._path, self._problem.path))
        self._opened.update(opened)
        return answer

    @cached_property
    def _runner(self) -> Runner:
        problem = self._problem._replace(
            path=self._path, cases=(), environment=self._problem.environment._replace(files={})
        )
        packed = pickle.dumps(problem).hex()
        source = f"from {_TASKS} import task_runner\nrun = task_runner(bytes.fromhex('{packed}'))"
        folder = self._folder if os.path.isfile(problem.path) else ""  # Not on another machine.
        program = Program(source, "tasks.py", "run", {}, problem.reference.packages)
        limits = Limits(self._seconds, MAX_MEMORY_BYTES, 1)
        return Runner(self._sandbox, program._replace(own_folder=folder), limits)


def draw_blocks(
    problem: Problem, blocks: Sequence[Block], seed: int | str, sandbox: Sandbox
) -> tuple[list[list[bytes]], dict[str, str]]:
    """Each block's scripts, and the digests of the files that drawing read.

    It takes a fresh process. Hypothesis's draws depend on the hash seed and on the modules that are
    loaded, so in a process that has done other work, one seed would give other cases.
    """
    problem = problem._replace(inputs=problem.inputs._replace(blocks=tuple(blocks)))
    with closing(ConfinedCode(problem, sandbox, MAX_DRAWING_SECONDS)) as code:
        inputs = [
            code.run(f"drawing `{block.name}`", "judge.inputs.blocks", "draw_block", at, str(seed))
            for at, block in enumerate(blocks)
        ]
        return inputs, code.made_from
