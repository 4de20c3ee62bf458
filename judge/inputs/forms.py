"""Turns drawn values into a script, and tells which inputs an existing script may be given.

A random case is a call, steps with drawn variables, a sequence of method calls, or a program's run.
"""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from judge.base.channels import Channel
from judge.inputs.domain import Domain, ProblemCode
from judge.model import Block, Problem, Setup, Step, is_file_name, steps_of
from judge.values.codec import decode, encode


def script_from(problem: Problem, block: Block, drawn: Any) -> bytes:
    """`drawn` is a list of arguments, or from a generator perhaps input text or a mapping."""
    drawn = {"stdin": drawn} if isinstance(drawn, str) else drawn
    given = dict(drawn) if isinstance(drawn, dict) else {"args": drawn}
    arguments, setup = given.pop("args", None), _setup(problem, given)
    if block.steps:
        # A filter is given every argument. Otherwise only those that the steps use are shown.
        used = problem.parameters if problem.inputs.filter or block.filter else block.variables
        values = zip(problem.parameters, arguments or ())
        variables = [
            Step(f"{name} =", encode([value]), Channel.EXCEPTION)
            for name, value in values
            if name in used
        ]
        return problem.script([*variables, *block.steps], setup)
    if problem.function:
        return problem.script(
            [problem.call(encode(list(arguments or ())), problem.inputs.keywords)], setup
        )
    if arguments is not None:
        raise TypeError("with no `function`, a generator gives a program's input as text")
    return problem.program_script(setup)


def _setup(problem: Problem, given: dict[str, Any]) -> Setup:
    if given and not problem.environment.has_workspace:
        raise TypeError("a generator must give a tuple of all the arguments")
    if given.keys() - set(Setup._fields):
        raise TypeError("a generator's mapping may hold stdin, argv, files and args")
    setup = Setup(**given)
    texts = [setup.stdin, *setup.argv, *setup.files, *setup.files.values()]
    if not all(isinstance(text, str) for text in texts) or not all(map(is_file_name, setup.files)):
        raise TypeError("stdin, each word of argv, and each file must be text, under a plain name")
    return setup


def sequence_block(problem: Problem, steps: Sequence[Step]) -> Block | None:
    """The block whose methods these steps are, if there is one."""
    for block in problem.inputs.blocks:
        codes = [method.step.code for method in block.methods]
        if (
            codes
            and steps[0].arguments
            and steps[0].code == codes[0]
            and all(step.code in codes for step in steps)
        ):
            return block
    return None


def domain_for(problem: Problem, domain: Domain, script: bytes) -> Domain | None:
    """What `arguments_of(script)` may be. None for a script that takes no drawn values."""
    steps = steps_of(script)
    if problem.is_call(steps):
        if not (steps[0].keywords or problem.inputs.keywords):
            return domain
        count = len(decode(steps[0].arguments)) - len(steps[0].keywords)
        names = [*problem.inputs.positional[:count], *steps[0].keywords]
        return domain.over(names)
    if block := sequence_block(problem, steps):
        return _SequenceDomain(problem, block, steps, domain.code)
    variables = [step.code.removesuffix(" =") for step in steps if step.arguments]
    return domain.over(variables) if variables else None


class _SequenceDomain(Domain):
    """Its filter is the block's, which is given a list of each call's name and arguments."""

    def __init__(
        self, problem: Problem, block: Block, steps: Sequence[Step], code: ProblemCode
    ) -> None:
        methods = {method.step.code: method for method in block.methods}
        self._calls, self._block_filter = [methods[step.code] for step in steps], block.filter
        arguments = tuple(one for method in self._calls for one in method.arguments)
        super().__init__(problem.inputs._replace(arguments=arguments, filter=""), code)
        self.is_complete = True

    def complaint(self, arguments: Sequence[Any], further_filter: str = "") -> str | None:
        if (complaint := super().complaint(arguments)) or not self._block_filter:
            return complaint
        rest = iter(arguments)
        names = ["__init__", *(method.step.code.rpartition(".")[2] for method in self._calls[1:])]
        calls = [(name, *islice(rest, len(one.arguments))) for name, one in zip(names, self._calls)]
        return self.code.filter_complaint(self._block_filter, [calls])
