"""Reads the cases that are written out in a problem's YAML."""

import builtins
import re
from itertools import chain, repeat
from typing import Any

from judge.base.channels import Channel
from judge.base.errors import InputError
from judge.base.source import definitions_in
from judge.model import Problem, Setup, Step, StoredCase, is_file_name, steps_of
from judge.problem.declarations import check_parameter
from judge.problem.schema import suggestion
from judge.problem.signature import Signature
from judge.problem.steps import names_read, read_steps
from judge.problem.yaml_reader import Document, Path
from judge.values.codec import encode
from judge.values.declared import from_lists
from judge.values.kinds import ANY
from judge.values.literals import parse_call, parse_literal

_CODE_KEYS, _PROGRAM_KEYS = ("args", "call", "steps"), ("stdin", "argv")
_IN_YAML = {"None": "write null", "inf": "write .inf", "-inf": "write -.inf", "nan": "write .nan"}


def read_stored_cases(
    document: Document, problem: Problem, signature: Signature
) -> list[StoredCase]:
    for path, line, text in document.pythonisms:
        if path[:1] == ("cases",) and path[2:3] in (("args",), ("expect",), ("after",)):
            fix = _IN_YAML.get(text, "use `call` or `expect_literal`")
            reading = f"YAML reads {text[:30]} as text: for Python's value {fix}"
            raise InputError(f"{document.filename}:{line}: {reading}, or put the text in quotes")
    count = len(document.value.get("cases", []))
    return [_read_case(document, ("cases", at), problem, signature) for at in range(count)]


def is_program_case(entry: dict[str, Any]) -> bool:
    return entry.keys().isdisjoint(_CODE_KEYS) and not entry.keys().isdisjoint(_PROGRAM_KEYS)


def _read_case(
    document: Document, path: Path, problem: Problem, signature: Signature
) -> StoredCase:
    entry = document.value["cases"][path[1]]
    _check_keys(document, path, entry)
    for name in entry.get("files", {}):
        check_file_name(document, (*path, "files", name), name)
    setup = Setup(**{key: entry[key] for key in Setup._fields if key in entry})
    doctest: tuple[str, ...] = ()
    if is_program_case(entry):
        script = problem.program_script(setup)
    elif "steps" in entry:
        steps, doctest = steps_at(document, (*path, "steps"), problem, entry["steps"])
        script = problem.script(steps, setup)
    else:
        script = problem.script([_read_call(document, path, problem, signature)], setup)
    try:
        expect = (
            parse_literal(entry["expect_literal"])
            if "expect_literal" in entry
            else entry.get("expect")
        )
    except (ValueError, TypeError) as error:
        document.refuse((*path, "expect_literal"), str(error))
    has_answer, last = "expect" in entry or "expect_literal" in entry, steps_of(script)[-1]
    if has_answer and Channel.VALUE not in last.watch:
        document.refuse(path, "`expect` is the last step's value, so end with an expression")
    if "stdout" in entry and Channel.OUTPUT not in last.watch:
        fix = "add `compare: {stdout: lines}` to the problem"
        document.refuse((*path, "stdout"), f"prints are ignored here: {fix}")
    return StoredCase(
        script,
        str(entry.get("name", f"case {path[1] + 1}")),
        **{key: entry[key] for key in ("group", "visible", "stdout", "exit") if key in entry},
        line=document.line(path),
        expect=encode(expect) if has_answer else b"",
        typed="expect_literal" in entry,
        raises="EOFError" if entry.get("asks_again") else entry.get("raises"),
        after={signature.names.index(name): new for name, new in entry.get("after", {}).items()},
        doctest=doctest,
    )


def _check_keys(document: Document, path: Path, entry: dict[str, Any]) -> None:
    for group in (_CODE_KEYS, ("expect", "expect_literal", "raises", "asks_again", "exit")):
        if len(given := [key for key in group if key in entry]) > 1:
            document.refuse((*path, given[1]), f"give `{given[0]}` or `{given[1]}`, not both")
    is_program = is_program_case(entry)
    if not is_program and entry.keys().isdisjoint(_CODE_KEYS):
        fix = 'or `stdin` or `argv` to run the file as a program. `stdin: ""` gives it no input'
        document.refuse(path, f"a case needs `args`, `call` or `steps`, {fix}")
    for key in ("expect", "expect_literal") if is_program else ("exit",):
        if key in entry:
            fix = "use `stdout` and `exit`" if is_program else "use `raises: SystemExit`"
            what = "a program" if is_program else "a call or steps"
            document.refuse((*path, key), f"`{key}` is not for {what}: {fix}")
    if "after" in entry and (is_program or "steps" in entry):
        document.refuse((*path, "after"), "`after` is for a call: end the steps with that variable")


def steps_at(
    document: Document, path: Path, problem: Problem, text: str
) -> tuple[list[Step], tuple[str, ...]]:
    try:
        steps, answers = read_steps(problem, text)
    except SyntaxError as error:
        line = document.line(path) + (error.lineno or 1) * (path in document.block_texts)
        fix = "" if "\n" in text.strip() else ". For several lines, write `steps: |` above them"
        message = f"these steps are not valid: {error.msg}{fix}"
        raise InputError(f"{document.filename}:{line}: {message}") from None
    if "NameError" not in text:
        check_names(document, path, problem, steps)
    return steps, answers


def check_names(document: Document, path: Path, problem: Problem, steps: list[Step]) -> None:
    """Refuses a name that the problem's Python does not even mention."""
    code = "\n".join([problem.reference_source, *problem.environment.helpers.values()])
    if "import *" in "".join([code, *(step.code for step in steps)]):
        return
    known = {*re.findall(r"\w+", code), *vars(builtins), *problem.parameters, "display"}
    for name in (name for name in names_read(steps) if name not in known):
        choices = suggestion(name, definitions_in(code))
        document.refuse(path, f"{problem.reference_file} does not define `{name}`: {choices}")


def check_file_name(document: Document, path: Path, name: object) -> None:
    if not is_file_name(name):
        document.refuse(
            path, f"`{name}` cannot name a file in the working folder: use one such as data/in.txt"
        )


def _read_call(document: Document, path: Path, problem: Problem, signature: Signature) -> Step:
    entry, function = document.value["cases"][path[1]], problem.function
    key = "args" if "args" in entry else "call"
    if not function:
        document.refuse(
            (*path, key), f"`{key}` needs the problem's `function`: add it, or use `steps`"
        )
    keywords: list[str] = []
    try:
        if key == "args":
            kinds = {argument.name: argument.kind for argument in problem.inputs.arguments}
            in_order = chain((kinds[name] for name in signature.positional), repeat(ANY))
            arguments = list(map(from_lists, entry["args"], in_order))
        else:
            arguments, keywords = parse_call(entry["call"], function, signature.positional)
        if complaint := signature.complaint(function, len(arguments), keywords):
            one_list = key == "args" and len(signature.names) == 1 and arguments
            raise ValueError(complaint + (": one list is written [[...]]" if one_list else ""))
        packed = encode(arguments)
    except (ValueError, TypeError) as error:
        document.refuse((*path, key), str(error))
    for name in entry.get("after", {}):
        check_parameter(document, (*path, "after"), name, signature)
        if signature.names.index(name) >= len(arguments) - len(keywords):
            document.refuse((*path, "after"), f"this case does not pass `{name}`")
    return problem.call(packed, keywords)
