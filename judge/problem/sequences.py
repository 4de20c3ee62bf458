"""Reads the parts of a random block that are Python: its `steps`, or its `methods`."""

import builtins
import keyword
import re
from typing import Any

from judge.base.syntax import parse_quietly, top_level_names
from judge.model import Block, Method, Problem, Step
from judge.problem.declarations import can_be_drawn, read_arguments
from judge.problem.schema import suggestion
from judge.problem.signature import read_signature
from judge.problem.steps import names_read, step_for
from judge.problem.stored import check_names, steps_at
from judge.problem.yaml_reader import Document, Path
from judge.values.codec import encode

_DEFAULT_LENGTH = 12


def with_steps(document: Document, path: Path, problem: Problem, block: Block) -> Block:
    entries = document.value["random"]
    entry = entries[path[1]] if isinstance(entries, list) else {}
    if "steps" in entry:
        steps, _ = steps_at(document, (*path, "steps"), problem, entry["steps"])
        return block._replace(steps=tuple(steps), variables=tuple(names_read(steps)))
    if ("class" in entry) != ("methods" in entry):
        example = "as in `class: Stack` and `methods: {pop: {}}`"
        document.refuse(path, f"give `class` and `methods` together, {example}")
    if "methods" not in entry:
        return block
    check_names(document, (*path, "class"), problem, [Step(entry["class"])])
    methods = [
        _read_method(document, (*path, "methods", str(key)), problem, entry["class"], types or {})
        for key, types in ({"__init__": {}} | entry["methods"]).items()
    ]
    if len(methods) < 2:
        document.refuse((*path, "methods"), "name at least one method besides `__init__`")
    return block._replace(methods=tuple(methods), length=entry.get("length", _DEFAULT_LENGTH))


def _read_method(
    document: Document, path: Path, problem: Problem, owner: str, types: dict[str, Any]
) -> Method:
    key, variable, arguments = path[-1], _variable_for(owner), read_arguments(document, path, types)
    for name in (one.name for one in arguments if not can_be_drawn(one.kind)):
        document.refuse(path, f"`{name}` needs a full type that can be drawn, such as list[int]")
    if not key.isidentifier():
        code = re.sub(r"\bself\b", variable, key)
        _, *steps = steps_at(document, path, problem, f"{variable} = 0; {code}")[0]
        if arguments or len(steps) != 1:
            choices = "a method's name, or one step with no arguments, such as `len(self): {}`"
            document.refuse(path, f"write {choices}")
        return Method(steps[0])
    signature = read_signature(problem.reference_source, f"{owner}.{key}")
    if (
        signature.other_functions is not None
        and key != "__init__"
        and not _inherits(problem, owner)
    ):
        others = (name.partition(".") for name in signature.other_functions)
        own = [method for name, _, method in others if name == owner]
        document.refuse(path, f"{owner} has no method `{key}`: {suggestion(key, own)}")
    keywords = [one.name for one in arguments if one.name in signature.keyword_only]
    if complaint := signature.complaint(f"{owner}.{key}", len(arguments), keywords):
        document.refuse(path, f"{complaint}: declare each, as in `{key}: {{item: int}}`")
    if set(types) <= set(signature.names):  # The order of a mapping's keys should not matter.
        arguments = tuple(sorted(arguments, key=lambda one: signature.names.index(one.name)))
    code = f"{variable} = {owner}" if key == "__init__" else f"{variable}.{key}"
    step = step_for(problem, code, key != "__init__")
    return Method(step._replace(arguments=encode([]), keywords=keywords), arguments)


def _variable_for(owner: str) -> str:
    name = re.sub(r"(?<=[a-z\d])(?=[A-Z])", "_", owner).lower()
    return name + "_" * (name == owner or keyword.iskeyword(name) or hasattr(builtins, name))


def _inherits(problem: Problem, name: str) -> bool:
    tree = parse_quietly(problem.reference_source)
    return bool(tree and getattr(top_level_names(tree).get(name), "bases", True))
