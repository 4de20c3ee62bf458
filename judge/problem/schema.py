"""Holds a problem's YAML to the JSON Schema, and says how to fix what breaks it."""

import json
from collections.abc import Iterable
from difflib import get_close_matches
from importlib import resources
from typing import Any

import jsonschema

from judge.problem.yaml_reader import Document, Path
from judge.values.display import show

FORMAT = 1
_TYPE_WORDS = {
    "string": "text",
    "array": "a list",
    "object": "a mapping of keys to values",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
}
_BOUND_WORDS = {
    "minimum": "be at least {:,}",
    "maximum": "be at most {:,}",
    "exclusiveMinimum": "be more than {}",
    "minItems": "have {} items",
    "maxItems": "have at most {:,} items",
    "minLength": "not be empty",
    "minProperties": "not be empty",
}


def schema_text(name: str) -> str:
    return resources.files("judge").joinpath(f"schemas/{name}.schema.json").read_text("utf-8")


def suggestion(word: object, choices: Iterable[str]) -> str:
    choices = list(choices)
    spellings = {choice.lower(): choice for choice in choices}
    if close := get_close_matches(str(word).lower(), spellings, 1):
        return f"did you mean `{spellings[close[0]]}`?"
    return f"choose from {', '.join(choices)}" if choices else "none is declared"


def validate(document: Document, kind: str = "problem") -> None:
    spec = document.value
    if not isinstance(spec, dict):
        keys = "reference and cases" if kind == "problem" else "and problems"
        document.refuse((), f"this {kind} needs the keys format, title, {keys}")
    if type(spec.get("format")) is int and spec["format"] > FORMAT:
        document.refuse(("format",), f"format {spec['format']} needs a newer judge than this one")
    strict = jsonschema.validators.extend(  # type: ignore[no-untyped-call]
        jsonschema.Draft202012Validator,
        type_checker=jsonschema.Draft202012Validator.TYPE_CHECKER.redefine_many(
            {
                "integer": lambda _, value: type(value) is int,
                "number": lambda _, value: type(value) in (int, float) and value - value == 0,
            }
        ),
    )
    errors = list(strict(json.loads(schema_text(kind))).iter_errors(spec))
    # A misspelled key also makes the right one missing, and is the better thing to report.
    unknown = [error for error in errors if error.validator == "additionalProperties"]
    if errors:
        explained = map(_explain, unknown or errors)
        document.refuse(*min(explained, key=lambda found: document.line(found[0])))


def _explain(error: Any) -> tuple[Path, str]:
    path, rule, wanted = tuple(error.absolute_path), error.validator, error.validator_value
    keys = [part for part in path if isinstance(part, str)]
    subject = f"`{keys[-1]}`" if keys else "the file"
    if path and isinstance(path[-1], int):
        subject = f"each item of {subject}"
    found = show(error.instance, 40)
    if rule == "additionalProperties":
        known = error.schema["properties"]
        key = next(key for key in error.instance if key not in known)
        return (*path, key), f"unknown key `{key}`: {suggestion(key, known)}"
    if rule == "required":
        key = next(key for key in wanted if key not in error.instance)
        meaning = error.schema["properties"][key]["description"]
        fix = f"add `format: {FORMAT}`" if key == "format" else meaning[0].lower() + meaning[1:-1]
        return path, f"the key `{key}` is missing: {fix}"
    if rule == "type":
        names = [wanted] if isinstance(wanted, str) else wanted
        words = " or ".join(_TYPE_WORDS[name] for name in names)
        if error.instance is None:
            return path, f"{subject} is empty: give it {words}, or remove it"
        fix = ": put it in quotes" if names == ["string"] else ""
        return path, f"{subject} must be {words}, not {found}{fix}"
    if rule == "pattern":
        return path, f"{subject} must look like `{error.schema['examples'][0]}`, not {found}"
    if rule in ("const", "enum"):
        choices = wanted if rule == "enum" else [wanted]
        return path, f"{subject} must be {' or '.join(map(str, choices))}, not {found}"
    if rule in _BOUND_WORDS:
        return path, f"{subject} must {_BOUND_WORDS[rule].format(wanted)}"
    return path, error.message
