"""Reads the cases that are written out in a problem's YAML."""

from itertools import chain, repeat

from judge.base.errors import InputError
from judge.model import Inputs, Rules, StoredCase, call_script
from judge.problem.declarations import check_parameter
from judge.problem.signature import Signature
from judge.problem.yaml_reader import Document
from judge.values.codec import encode
from judge.values.declared import from_lists
from judge.values.kinds import ANY
from judge.values.literals import parse_call, parse_literal

_IN_YAML = {"None": "write null", "inf": "write .inf", "-inf": "write -.inf", "nan": "write .nan"}


def read_stored_cases(
    document: Document, signature: Signature, inputs: Inputs, rules: Rules
) -> list[StoredCase]:
    for path, line, text in document.pythonisms:
        if path[:1] == ("cases",) and path[2:3] in (("args",), ("expect",), ("after",)):
            fix = _IN_YAML.get(text, "use `call` or `expect_literal`")
            reading = f"YAML reads {text[:30]} as text: for Python's value {fix}"
            raise InputError(f"{document.filename}:{line}: {reading}, or put the text in quotes")
    count = len(document.value.get("cases", []))
    return [_read_case(document, index, signature, inputs, rules) for index in range(count)]


def _read_case(
    document: Document, index: int, signature: Signature, inputs: Inputs, rules: Rules
) -> StoredCase:
    path, entry = ("cases", index), document.value["cases"][index]
    function = document.value["function"]
    if ("args" in entry) == ("call" in entry):
        document.refuse(path, "a case needs either `args` or `call`")
    answers = [key for key in ("expect", "expect_literal", "raises") if key in entry]
    if len(answers) > 1:
        document.refuse((*path, answers[1]), f"give `{answers[0]}` or `{answers[1]}`, not both")
    key = "args" if "args" in entry else "call"
    try:
        if key == "args":
            kinds = chain((argument.kind for argument in inputs.arguments), repeat(ANY))
            arguments = list(map(from_lists, entry["args"], kinds))
        else:
            arguments = parse_call(entry["call"], function, signature.names)
        if complaint := signature.count_complaint(function, len(arguments)):
            one_list = key == "args" and len(signature.names) == 1 and arguments
            raise ValueError(complaint + (": one list is written [[...]]" if one_list else ""))
        packed = encode(arguments)
        key = "expect_literal"
        expect = parse_literal(entry[key]) if key in entry else entry.get("expect")
    except (ValueError, TypeError) as error:
        document.refuse((*path, key), str(error))
    for name in entry.get("after", {}):
        check_parameter(document, (*path, "after"), name, signature)
        if signature.names.index(name) >= len(arguments):
            document.refuse((*path, "after"), f"this case does not pass `{name}`")
    return StoredCase(
        call_script(function, packed, watch_arguments=rules.watches_arguments),
        str(entry.get("name", f"case {index + 1}")),
        **{key: entry[key] for key in ("group", "visible", "raises") if key in entry},
        line=document.line(path),
        expect=encode(expect) if answers and "raises" not in entry else b"",
        typed="expect_literal" in entry,
        after={signature.names.index(name): new for name, new in entry.get("after", {}).items()},
    )
