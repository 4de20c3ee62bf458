"""Reads a call that someone typed, as the arguments of a problem's function."""

from judge.model.problem import Problem
from judge.problem.signature import read_signature
from judge.values.codec import encode
from judge.values.literals import parse_call


def read_call(problem: Problem, call: str) -> bytes:
    """Raises ValueError with the cause."""
    arguments = parse_call(call, problem.function, problem.parameters)
    signature = read_signature(problem.reference.source, problem.function)
    if complaint := signature.count_complaint(problem.function, len(arguments)):
        raise ValueError(complaint)
    return encode(arguments)
