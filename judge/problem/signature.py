"""Reads a function's parameters from its source, without running it."""

import ast
from typing import NamedTuple

from judge.base.syntax import functions_in, parse_quietly
from judge.model import Problem
from judge.values.codec import encode
from judge.values.display import counted
from judge.values.literals import parse_call


class Signature(NamedTuple):
    """A function's positional parameters, if they are `known`."""

    known: bool = False
    names: tuple[str, ...] = ()
    required: int = 0
    takes_more: bool = True
    other_functions: list[str] | None = None  # Set when the file surely lacks the function.

    def count_complaint(self, function: str, count: int) -> str | None:
        if count >= self.required and (self.takes_more or count <= len(self.names)):
            return None
        wanted = counted(len(self.names), "argument")
        if self.required != len(self.names):
            wanted = f"{self.required} to {wanted}"
        return f"{function}({', '.join(self.names)}) takes {wanted}, but this gives {count}"


def read_signature(source: str, function: str) -> Signature:
    tree = parse_quietly(source)
    if tree is None:
        return Signature()
    functions = functions_in(tree)
    if function not in functions:
        mentioned = {
            getattr(node, field, None)
            for node in ast.walk(tree)
            for field in ("id", "name", "asname")
        }
        return Signature(other_functions=None if mentioned & {function, "*"} else list(functions))
    return signature_of(functions[function])


def signature_of(function: ast.FunctionDef) -> Signature:
    parameters = function.args
    names = tuple(parameter.arg for parameter in parameters.posonlyargs + parameters.args)
    return Signature(True, names, len(names) - len(parameters.defaults), bool(parameters.vararg))


def read_call(problem: Problem, call: str) -> bytes:
    """The encoded arguments of a call that someone typed. Raises ValueError with the cause."""
    arguments = parse_call(call, problem.function, problem.parameters)
    signature = read_signature(problem.reference.source, problem.function)
    if complaint := signature.count_complaint(problem.function, len(arguments)):
        raise ValueError(complaint)
    return encode(arguments)
