"""A problem that has been read and found well formed. File names are relative to its folder."""

import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judge.base.channels import Channel
from judge.base.files import BOM, read_text
from judge.model.case import Case
from judge.model.inputs import Inputs
from judge.model.program import Limits, Program
from judge.model.script import NO_SETUP, RUN_AS_PROGRAM, Setup, Step, script_of
from judge.model.tests import Tests
from judge.values.kinds import Kind
from judge.values.value_type import CompareOptions

MAX_FILE_MEGABYTES = 8


class StoredCase(NamedTuple):
    """A case as its author wrote it. The reference is asked for whatever is left out."""

    script: bytes
    name: str = ""
    group: str = ""
    visible: bool = False
    line: int = 1
    expect: bytes = b""
    typed: bool = True  # Whether `expect` is Python, and not YAML, which has no tuples or sets.
    raises: str | None = None
    after: Mapping[int, object] = {}  # What the arguments at these positions must become.
    stdout: str | None = None
    exit: int | None = None
    doctest: tuple[str, ...] = ()  # The answer that is written under each step.
    answered: bytes = b""  # The reference's channels, where an example is shown with them.


class Rules(NamedTuple):
    """What counts as a right answer."""

    returns: Kind
    compare: CompareOptions
    checker: str
    arguments_unchanged: bool
    in_place: tuple[int, ...]  # The positions of the arguments that the function is to change.
    may_raise: tuple[str, ...]
    stdout: str  # The author's choice of `lines`, `exact`, `words` or `ignore`, if they made one.
    messages: bool  # Whether an exception's text is compared.
    checker_keywords: tuple[str, ...]  # The optional ones that the checker takes.
    runs_steps: bool  # Whether any case needs the file loaded, as calls and steps do.
    runs_programs: bool
    reads_variables: bool  # Whether steps read names that are not functions or classes.
    watches_arguments: bool  # Whether any rule or case looks at the arguments after a call.
    states_tolerance: bool  # Whether the author chose one, even if it is 0.
    states_items: bool  # Whether the author chose how much of a generator is read.


class Complexity(NamedTuple):
    """The growth that the author intends."""

    formulas: dict[str, str]  # For `time` and `memory`.
    generator: str


class Teaching(NamedTuple):
    """What students read. None of it affects a verdict."""

    statement: str  # Markdown, or the name of a file of it. So is `theory`.
    theory: str
    starter: str
    outline: str  # The starter code where the author gives none.
    hints: tuple[str, ...]
    topic: str
    difficulty: str
    order: float
    mistakes: tuple[tuple[str, str], ...]  # The file of each named mistake, and its hint.
    picture: str
    complexity: Complexity | None


class Problem(NamedTuple):
    """What to write, its reference, its rules and its cases."""

    path: str
    name: str
    digest: str  # Of the YAML and of every Python file that it names or imports.
    title: str
    sources: dict[str, str]  # The text of each of those Python files.
    reference_file: str
    environment: Program  # With no source: what every program for it may and may not use.
    limits: Limits
    rules: Rules
    inputs: Inputs
    cases: tuple[StoredCase, ...]
    groups: dict[str, float]  # The weight of each.
    states_groups: bool  # If not, each stored case and each block is a group.
    teaching: Teaching
    tests: Tests | None = None
    answered: tuple[Case, ...] | None = None  # In a handout, whose reference is only an outline.

    @property
    def folder(self) -> str:
        return os.path.dirname(os.path.abspath(self.path))

    @property
    def handle(self) -> str:
        """What to call it on a command line."""
        listed = self.path == os.path.join("problems", self.name, "problem.yaml")
        return self.name if listed else self.path

    @property
    def function(self) -> str:
        return self.environment.function

    @property
    def parameters(self) -> list[str]:
        return [argument.name for argument in self.inputs.arguments]

    @property
    def heading(self) -> str:
        return f"{self.function}({', '.join(self.parameters)})"

    def parameter(self, position: int) -> str:
        named = position < len(self.inputs.arguments)
        return self.inputs.arguments[position].name if named else f"arg{position + 1}"

    @property
    def callee(self) -> str:
        """The code that a call's arguments follow."""
        return self.function.replace(".", "().")

    def call(self, arguments: bytes, keywords: Sequence[str] = ()) -> Step:
        watch = Channel.VALUE | Channel.EXCEPTION
        watch |= Channel.ARGUMENTS if self.rules.watches_arguments else 0
        watch |= Channel.OUTPUT if self.rules.stdout not in ("", "ignore") else 0
        return Step(self.callee, arguments, watch, keywords)

    def script(self, steps: Sequence[Step], setup: Setup = NO_SETUP) -> bytes:
        """In a working folder, its last step also watches the files."""
        *earlier, last = steps
        if self.environment.has_workspace:
            earlier = [step._replace(watch=step.watch & ~Channel.FILES) for step in earlier]
            last = last._replace(watch=last.watch | Channel.FILES)
        return script_of([*earlier, last], setup)

    def program_script(self, setup: Setup) -> bytes:
        watch = (
            Channel.VALUE
            | Channel.EXCEPTION
            | (0 if self.rules.stdout == "ignore" else Channel.OUTPUT)
        )
        return self.script([Step(RUN_AS_PROGRAM, watch=watch)], setup)

    def is_call(self, steps: Sequence[Step]) -> bool:
        return len(steps) == 1 and bool(steps[0].arguments) and steps[0].code == self.callee

    def path_of(self, filename: str) -> str:
        return os.path.normpath(os.path.join(os.path.dirname(self.path), filename))

    @property
    def reference(self) -> Program:
        return self.author_program(self.reference_file)

    def as_reference(self, source: str) -> Program:
        """Another text in the reference's place."""
        return self._replace(sources=self.sources | {self.reference_file: source}).reference

    def author_program(self, code: str, default_function: str = "") -> Program:
        """From `file.py` or `file.py:function`. The rules on imports and calls do not bind it."""
        filename, function = (
            split_code(code, default_function) if default_function else (code, self.function)
        )
        program = self.program(self.sources[filename], os.path.basename(filename))
        if default_function:
            program = program._replace(
                source=self.sources[filename],
                main="",
                names=(function,),
                has_workspace=False,
                files={},
            )
        return program._replace(
            function=function, forbidden_imports=(), forbidden_calls=(), forbidden_syntax=()
        )

    def program(self, source: str, filename: str) -> Program:
        # A test can import the file again, or run it as a program.
        main = source * (self.rules.runs_programs or bool(self.tests))
        source *= self.rules.runs_steps
        return self.environment._replace(source=source, main=main, filename=filename)

    @property
    def reference_source(self) -> str:
        return self.sources[self.reference_file]

    @property
    def main_name(self) -> str:
        """The name by which a file that answers it is known, or "" for a program."""
        return next(iter(self.environment.names), "")

    def page(self, text: str) -> str:
        """The Markdown of `teaching.statement` or `teaching.theory`."""
        if not is_page_file(text):
            return text
        path = os.path.join(self.folder, text)
        return read_text(path, max_megabytes=MAX_FILE_MEGABYTES).removeprefix(BOM)

    @property
    def starter(self) -> str:
        own = self.teaching.starter
        return self.sources[own] if own else self.teaching.outline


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
