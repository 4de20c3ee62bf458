"""What can be read from the solution that a new problem starts from, without running it."""

import ast
import doctest
import os
import platform
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from judge.base.errors import InputError
from judge.base.syntax import (
    functions_in,
    imported_modules,
    methods_in,
    names_used,
    outermost,
    parse_quietly,
    reached_from,
    syntax_error,
)
from judge.model import Submission, is_file_name
from judge.problem.schema import suggestion
from judge.submission.reading import read_submission

_READS_INPUT = re.compile(r"\binput\(|\bstdin\b|\bargv\b|\bargparse\b|\bopen\(0")
_DOCTEST = re.compile(r"^( *>>>.*\n(?:.*\S.*\n)*)", re.MULTILINE)
_MAX_FILE_NAME = 200


class Solution:
    """A right solution. Its `subject` is the function or class to write, or None for all of it."""

    def __init__(
        self,
        file: Submission,
        name: str,
        asked: str | None,
        is_program: bool,
        examples: Sequence[str] = (),
    ) -> None:
        tree = parse_quietly(file.source)
        if tree is None:
            error = syntax_error(file.source.split("\n"))
            where = f", {file.position(error.lineno or 1)}" if error else ""
            cause = f"Python {platform.python_version()} cannot read this: {error and error.msg}"
            raise InputError(f"{file.path}{where}: {cause}")
        self.file, self.path, self.tree, self._examples = file, file.path, tree, examples
        self._classes = {one.name: one for one in tree.body if isinstance(one, ast.ClassDef)}
        self._definitions: dict[str, ast.FunctionDef | ast.ClassDef] = {
            **functions_in(tree), **self._classes, **methods_in(tree)
        }  # fmt: skip
        self.name = "" if is_program else self._choose(name.replace("-", "_"), asked)
        self.subject = self._definitions.get(self.name)
        self.code = reached_from(tree, self.name.partition(".")[0]) if self.name else tree.body
        self.text = "\n".join(map(ast.unparse, self.code))
        self.reads_input = bool(_READS_INPUT.search(self.text))

    def _choose(self, usual: str, asked: str | None) -> str:
        definitions = self._definitions
        if asked and asked not in definitions:
            raise InputError(
                f"{self.path}: no `{asked}` is defined: {suggestion(asked, definitions)}"
            )
        if asked or usual in definitions:
            return asked or usual
        if self._acts_as_a_program():
            return ""
        public = [name for name in definitions if not re.match(r"_|test|Test|main$|.*\.", name)]
        public = [name for name in public if not _is_an_error(definitions[name])]
        choices = outermost(self.tree, public)
        if len(choices) > 1:
            fix = "with --function, or add --program to judge what the file prints"
            raise InputError(f"{self.path}: choose one of {', '.join(public)} {fix}")
        methods = [name for name in definitions if re.match(r"Solution\.[^_]", name)]
        return methods[0] if choices == ["Solution"] and methods else "".join(choices)

    def _acts_as_a_program(self) -> bool:
        """Whether it reads input outside an `if __name__ == "__main__":`, or in a `main`."""
        loose = [
            node
            for node in self.tree.body
            if not hasattr(node, "name") and not ast.unparse(node).startswith("if __name__")
        ]
        used = reached_from(self.tree, *(name for node in loose for name in names_used(node)))
        if "doctest" not in self.file.source and ">>>" not in self.file.source:
            used += reached_from(self.tree, "main")
        return any(_READS_INPUT.search(ast.unparse(node)) for node in (*loose, *used))

    @property
    def packages(self) -> list[str]:
        others = self._used_packages - {"", "numpy", "IPython", "otter", *sys.stdlib_module_names}
        return sorted(name for name in others if f"{name}.py" not in self.helpers)

    @property
    def helpers(self) -> list[str]:
        """The modules beside it that it imports, directly or not."""
        files = sorted(f"{name}.py" for name in self._used_packages)
        return [name for name in files if os.path.isfile(self.beside(name))]

    @cached_property
    def _used_packages(self) -> set[str]:
        """A package that only the file's tests or plots use need not be installed."""
        words, used = set(re.findall(r"\w+", self.text)), []
        for node in ast.walk(self.tree):
            for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
                if (alias.asname or alias.name).partition(".")[0] in {*words, "*"}:
                    used.append((getattr(node, "module", None) or alias.name).partition(".")[0])
        for name in used:
            if os.path.isfile(path := self.beside(f"{name}.py")):
                theirs = imported_modules(read_submission(path).source, "")
                used += {one.partition(".")[0] for one in theirs} - {*used, Path(self.path).stem}
        return set(used)

    @property
    def raised(self) -> list[str]:
        nodes = (node for root in self.code for node in ast.walk(root))
        raised = [getattr(one.exc, "func", one.exc) for one in nodes if isinstance(one, ast.Raise)]
        names = {one.id for one in raised if isinstance(one, ast.Name)} - {"NotImplementedError"}
        return sorted(name for name in names if name[0].isupper()) if self.name else []

    @property
    def data_files(self) -> list[str]:
        """The files beside it that it, its constants or its examples name."""
        texts = [*self._examples, *(one.source for found in self.doctests for one in found)]
        constants = [one for one in self.tree.body if isinstance(one, ast.Assign | ast.AnnAssign)]
        roots = [*self.code, *constants, *filter(None, map(parse_quietly, texts))]
        nodes = (node for root in roots for node in ast.walk(root))
        names = {one.value for one in nodes if isinstance(one, ast.Constant)}
        names |= {word for text in self._examples for word in text.replace("\\n", " ").split()}
        return sorted(
            name
            for name in names
            if isinstance(name, str) and len(name) <= _MAX_FILE_NAME and is_file_name(name)
            if not name.endswith(".py") and os.path.isfile(self.beside(name))
        )

    def beside(self, name: str) -> str:
        """A name such as `src/data.csv` may start with the solution's own folder."""
        folder = os.path.dirname(os.path.abspath(self.path))
        path = os.path.join(folder, name)
        return (
            path
            if os.path.exists(path)
            else os.path.join(folder, name.removeprefix(f"{os.path.basename(folder)}/"))
        )

    @property
    def statement(self) -> str:
        """Its docstrings, as Markdown."""
        parts = [ast.get_docstring(self.subject or self.tree) or ""]
        for method in self.subject.body if isinstance(self.subject, ast.ClassDef) else ():
            if isinstance(method, ast.FunctionDef) and (text := ast.get_docstring(method)):
                parts += [f"### `{method.name}`", text]
        return _DOCTEST.sub(r"\n```\n\1```\n", "\n\n".join(parts).strip() + "\n").lstrip()

    @property
    def doctests(self) -> list[list[doctest.Example]]:
        """The examples in each docstring of the file and of its subject."""
        holders = (self.tree, *ast.walk(self.subject or ast.Pass()))
        found = []
        for node in holders:
            with suppress(TypeError, ValueError):
                found.append(doctest.DocTestParser().get_examples(ast.get_docstring(node) or ""))  # type: ignore[arg-type]
        return list(filter(None, found))

    def calls_of(self, name: str, *, examples: list[str]) -> list[ast.Call]:
        """Those in the given examples, in any doctest, and in the file outside the subject."""
        texts = [*examples, *(one.source for found in self.doctests for one in found)]
        roots = [
            *filter(None, map(parse_quietly, texts)),
            *(one for one in self.tree.body if one not in self.code),
        ]
        calls = (node for root in roots for node in ast.walk(root) if isinstance(node, ast.Call))
        return [one for one in calls if ast.unparse(one.func).rpartition(".")[2] == name]


def _is_an_error(node: ast.AST) -> bool:
    return any(
        re.search("Error|Exception|Test", ast.unparse(one)) for one in getattr(node, "bases", ())
    )
