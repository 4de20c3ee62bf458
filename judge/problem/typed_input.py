"""Reads what a student or an author types as one more case: a call, steps, or a program's input."""

import re
import shlex

from judge.model import Problem, Setup, Step
from judge.problem.signature import read_signature
from judge.problem.steps import read_steps
from judge.values.codec import encode
from judge.values.literals import parse_call


def read_input(problem: Problem, text: str) -> bytes:
    """Gives a script. Raises ValueError with the cause."""
    rules = problem.rules
    command = re.match(r"\s*\$ *python\d? +\S+(.*)\n?", text)
    if rules.runs_programs and (command or not rules.runs_steps):
        argv, stdin = (shlex.split(command[1]), text[command.end() :]) if command else ([], text)
        return problem.program_script(Setup(stdin.removesuffix("\n") + "\n" * bool(stdin), argv))
    try:
        if problem.function:
            return problem.script([read_call(problem, text)])
    except ValueError:
        if not problem.environment.has_workspace:
            raise
    try:
        return problem.script(read_steps(problem, text)[0])
    except SyntaxError as error:
        raise ValueError(f"line {error.lineno}: {error.msg}") from None


def read_call(problem: Problem, text: str) -> Step:
    arguments, keywords = parse_call(text, problem.function, problem.inputs.positional)
    signature = read_signature(problem.reference_source, problem.function)
    if complaint := signature.complaint(problem.function, len(arguments), keywords):
        raise ValueError(complaint)
    return problem.call(encode(arguments), keywords)
