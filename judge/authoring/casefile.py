"""Appends cases to a problem's YAML as text, so that its comments and layout are kept."""

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import yaml

from judge.base.channels import Channel
from judge.base.errors import InputError
from judge.base.files import BOM, read_text, write_whole
from judge.checking.channels import texts_printed
from judge.model.case import Case
from judge.model.problem import MAX_FILE_MEGABYTES, Problem
from judge.model.script import RUN_AS_PROGRAM, Setup, arguments_of, setup_of, steps_of
from judge.problem.catalog import is_installed
from judge.problem.parse import parse_problem
from judge.problem.yaml_reader import LOADER
from judge.values.display import is_json, show
from judge.values.literals import parse_literal
from judge.values.types.iterated import read_out

_MAX_WRITTEN_ANSWER = 2000
_PLAIN_WORDS = re.compile(r"(?!(?:true|false|null|None)$)[A-Za-z][\w ./-]*(?<! )", re.IGNORECASE)


def default_group(problem: Problem) -> str:
    return max(problem.groups, key=problem.groups.__getitem__) if problem.states_groups else ""


def append_cases(problem: Problem, cases: Sequence[Case]) -> None:
    if is_installed(problem.path):
        raise InputError(f"{problem.folder} is installed with judge: copy it to ./problems first")
    whole = read_text(problem.path, max_megabytes=MAX_FILE_MEGABYTES)
    mark, text = BOM if whole.startswith(BOM) else "", whole.removeprefix(BOM)
    entries = [case_entry(problem, case) for case in cases]
    at, addition = _insertion(text, entries)
    addition = addition.replace("\n", "\r\n") if "\r\n" in text else addition
    data = (mark + text[:at] + addition + text[at:]).encode()
    stored = parse_problem(data, problem.path)[0].cases
    if [_as_text(one.script) for one in stored[-len(cases) :]] != [
        _as_text(one.script) for one in cases
    ]:
        raise InputError(f"{problem.path}: add this to `cases` by hand: {', '.join(entries)}")
    write_whole(os.path.realpath(problem.path), data)


def _as_text(script: bytes) -> tuple[Setup, list[str]]:
    """The same for a drawn script and for the stored case that is written from it."""
    lines = (step.as_python(None) for step in steps_of(script))
    return setup_of(script), [one for one in lines if not one.startswith(("import ", "from "))]


def case_entry(problem: Problem, case: Case) -> str:
    steps, setup = steps_of(case.script), setup_of(case.script)
    fields = {"name": scalar(case.name)} if case.name else {}
    fields |= {"group": scalar(case.group)} if case.group else {}
    if steps[0].code == RUN_AS_PROGRAM:
        fields["stdin"] = quoted(setup.stdin)
    elif not problem.is_call(steps):
        fields["steps"] = scalar("\n".join(step.as_python(None) for step in steps))
    elif not steps[0].keywords and (plain := _as_yaml(arguments_of(case.script))):
        fields["args"] = plain
    else:
        fields["call"] = scalar(steps[0].as_python(None))
    fields |= {"stdin": quoted(setup.stdin)} if setup.stdin else {}
    fields |= {"argv": f"[{', '.join(map(quoted, setup.argv))}]"} if setup.argv else {}
    if files := [f"{quoted(name)}: {quoted(text)}" for name, text in setup.files.items()]:
        fields["files"] = "{" + ", ".join(files) + "}"
    fields |= _answer(problem, case) | ({"visible": "true"} if case.visible else {})
    return "{" + ", ".join(f"{key}: {value}" for key, value in fields.items()) + "}"


def _answer(problem: Problem, case: Case) -> dict[str, str]:
    """Left out where it cannot be written so that it reads back the same."""
    steps, last = steps_of(case.script), case.steps[-1]
    raised = [name for one in case.steps if (name := one.error.name)]
    if case.raises == "EOFError":
        return {"asks_again": "true"}
    if not problem.is_call(steps):
        raised = [name for name in raised if name not in problem.rules.may_raise]
    if raised:
        return {"raises": raised[0]}
    if Channel.OUTPUT in steps[0].watch and len(steps) == 1 and last.output:
        printed = texts_printed(problem, last, last)[0]
        is_writable = len(printed) <= _MAX_WRITTEN_ANSWER and not problem.rules.checker
        return {"stdout": quoted(printed)} if is_writable else {}
    expected = read_out(last.returned)
    if (
        problem.is_call(steps)
        and len(text := show(expected, _MAX_WRITTEN_ANSWER)) <= _MAX_WRITTEN_ANSWER
    ):
        if plain := _as_yaml(expected):
            return {"expect": plain}
        with suppress(ValueError):
            parse_literal(text)
            return {"expect_literal": scalar(text)}
    return {}


def scalar(text: str) -> str:
    return text if _PLAIN_WORDS.fullmatch(text) else quoted(text)


def quoted(text: str) -> str:
    return str(yaml.safe_dump(text, default_style='"', allow_unicode=True, width=1 << 30)).strip()


def _as_yaml(value: Any) -> str | None:
    text = json.dumps(value, ensure_ascii=False) if is_json(value) else ""
    return text if text and text.isprintable() else None


def _insertion(text: str, entries: list[str]) -> tuple[int, str]:
    root: Any = yaml.compose(text, LOADER)
    cases = next((value for key, value in root.value if key.value == "cases"), None)
    if cases is None and root.flow_style:
        return _content_end(root.value[-1][1]), f", cases: [{', '.join(entries)}]"
    if cases is None:
        indent = " " * root.value[0][0].start_mark.column
        lines = [f"{indent}cases:", *(f"{indent}  - {entry}" for entry in entries)]
        return _after_line(text, _content_end(root), lines)
    if not cases.flow_style:
        dash = text.rindex("-", 0, cases.value[0].start_mark.index)
        indent = " " * (dash - text.rfind("\n", 0, dash) - 1)
        return _after_line(text, _content_end(cases), [f"{indent}- {entry}" for entry in entries])
    if not cases.value:
        return cases.end_mark.index - 1, ", ".join(entries)
    last = cases.value[-1].start_mark
    gap = " " if last.line == cases.start_mark.line else "\n" + " " * last.column
    return _content_end(cases.value[-1]), "".join(f",{gap}{entry}" for entry in entries)


def _content_end(node: Any) -> int:
    """A block's own end mark lies past the comments that follow it."""
    if isinstance(node, yaml.ScalarNode) or node.flow_style:
        return int(node.end_mark.index)
    parts = [part for item in node.value for part in (item if isinstance(item, tuple) else [item])]
    return max(map(_content_end, parts[-2:]))


def _after_line(text: str, index: int, lines: list[str]) -> tuple[int, str]:
    line_end = text.find("\n", index - 1)
    addition = "".join(f"{line}\n" for line in lines)
    return (len(text), "\n" + addition) if line_end < 0 else (line_end + 1, addition)
