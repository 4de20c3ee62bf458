"""A problem that has been read and found well formed."""

import os
from typing import Any, NamedTuple

from judge.base.files import BOM, read_text
from judge.model.observation import Limits, Program

MAX_FILE_MEGABYTES = 8
_DEFAULT_LIMITS = {"time_ms": 300, "memory_mb": 256, "items": 100_000}


class StoredCase(NamedTuple):
    name: str
    group: str
    visible: bool
    line: int
    arguments: bytes
    expect: bytes | None
    typed: bool  # Whether `expect` is Python, and not YAML, which has no tuples or sets.
    raises: str | None
    after: dict[int, Any]


class Block(NamedTuple):
    """Random cases that are drawn in one way."""

    name: str
    group: str
    line: int
    options: dict[str, Any]


class Problem(NamedTuple):
    path: str
    name: str
    digest: str  # Of the YAML and of every Python file that it names or imports.
    spec: dict[str, Any]  # The YAML, without its cases.
    sources: dict[str, str]
    parameters: tuple[str, ...]
    required_parameters: int
    stored: tuple[StoredCase, ...]
    blocks: tuple[Block, ...]
    weights: dict[str, float]

    @property
    def folder(self) -> str:
        return os.path.dirname(os.path.abspath(self.path))

    @property
    def handle(self) -> str:
        """What to call it on a command line."""
        listed = self.path == os.path.join("problems", self.name, "problem.yaml")
        return self.name if listed else self.path

    @property
    def title(self) -> str:
        return str(self.spec["title"])

    @property
    def function(self) -> str:
        return str(self.spec["function"])

    @property
    def limits(self) -> Limits:
        limits = _DEFAULT_LIMITS | self.spec.get("limits", {})
        return Limits(limits["time_ms"] / 1000, int(limits["memory_mb"] * 2**20), limits["items"])

    def path_of(self, filename: str) -> str:
        return os.path.normpath(os.path.join(os.path.dirname(self.path), filename))

    @property
    def reference(self) -> Program:
        return self.author_program(self.spec["reference"])

    def author_program(self, filename: str) -> Program:
        """The author's own code, which the rules on imports and calls do not bind."""
        program = self.program(self.sources[filename], os.path.basename(filename))
        return program._replace(forbidden_imports=(), forbidden_calls=())

    def program(self, source: str, filename: str) -> Program:
        forbid = self.spec.get("forbid", {})
        helpers = self.spec.get("helpers", [])
        return Program(
            source,
            filename,
            self.function,
            {os.path.basename(file)[:-3]: self.sources[file] for file in helpers},
            tuple(name for name in self.spec.get("packages", []) if name != "numpy"),
            tuple(forbid.get("imports", [])),
            tuple(forbid.get("calls", [])),
            self.spec["takes_arrays"],
        )

    def parameter(self, position: int) -> str:
        named = position < len(self.parameters)
        return self.parameters[position] if named else f"arg{position + 1}"

    def page(self, key: str) -> str:
        """The Markdown of the statement or the theory, or "" if there is none."""
        text = str(self.spec.get(key, ""))
        if not is_page_file(text):
            return text
        path = os.path.join(self.folder, text)
        return read_text(path, max_megabytes=MAX_FILE_MEGABYTES).removeprefix(BOM)

    @property
    def starter(self) -> str:
        if "starter" in self.spec:
            return self.sources[self.spec["starter"]]
        return f"def {self.function}({', '.join(self.parameters)}):\n    pass\n"


def restore_problem(fields: tuple[Any, ...]) -> Problem:
    """A problem from its decoded form, in which named tuples are plain ones."""
    problem = Problem(*fields)
    return problem._replace(
        stored=tuple(StoredCase(*case) for case in problem.stored),
        blocks=tuple(Block(*block) for block in problem.blocks),
    )


def in_full(declaration: str | dict[str, Any]) -> dict[str, Any]:
    """An argument may be declared by its type alone."""
    return {"type": declaration} if isinstance(declaration, str) else dict(declaration)


def is_page_file(text: str) -> bool:
    return text.endswith(".md") and "\n" not in text


def name_of(path: str) -> str:
    folder, filename = os.path.split(os.path.abspath(path))
    stem = os.path.splitext(filename)[0]
    return os.path.basename(folder) if stem == "problem" else stem


def split_code(reference: str, default: str) -> tuple[str, str]:
    """`file.py:name` as the file and the name."""
    if reference.endswith(".py"):
        return reference, default
    filename, _, name = reference.rpartition(":")
    return filename, name
