"""Writes a problem from an otter notebook. Its tests become a suite for pytest."""

import ast
import os
import re
import textwrap
from pathlib import Path

from judge.authoring.imports.otter_notebook import OtterNotebook, OtterTest
from judge.authoring.new.draft import Draft
from judge.authoring.new.solution import Solution
from judge.authoring.new.tests import finish_with_tests
from judge.base.errors import InputError
from judge.base.syntax import names_used, parse_quietly, top_level_names
from judge.model import Submission
from judge.sandbox.sandbox import Sandbox
from judge.submission.needed import needed_for
from judge.submission.notebook import from_cells
from judge.submission.outline import Outline

_FILES = {False: "test_public.py", True: "test_hidden.py"}
_HEAD = '''import pytest
from gradescope_utils.autograder_utils.decorators import weight

import {module}


def shown(value, capsys):
    """As a notebook would show it, with numpy's numbers as plain ones."""
    value = value.item() if type(value).__module__ == "numpy" and not value.shape else value
    return (capsys.readouterr().out + ("" if value is None else repr(value))).strip()
'''
_TRUTHS = re.compile(r"(.*\.)?(all|any|isinstance|callable|isclose|allclose|array_equal|equals)")


def import_notebook(path: str, home: str, sandbox: Sandbox) -> list[str]:
    """Fills the folder `home`, and gives a list of what was not carried over."""
    notebook, module = OtterNotebook(path), re.sub(r"\W|^(?=\d)", "_", Path(path).stem)
    outline = Outline(from_cells(os.path.basename(path), notebook.solution))
    whole = parse_quietly(outline.source_of(outline.statements)) or ast.Module([], [])
    suite = _Suite(module, whole)
    lost = suite.add_all(notebook)
    if not suite.files:
        raise InputError(
            f"{path}: no otter tests were found in it, or in a folder `tests` beside it"
        )
    needed = outline.source_of(needed_for(outline.statements, suite.names))
    source = re.sub(r"\n{3,}", "\n\n\n", needed).lstrip()
    solution = Solution(Submission(f"{module}.py", source, path=path), "", None, is_program=True)
    draft = Draft(home, solution, [], sandbox)
    draft.require_packages()
    starter = (
        from_cells("", enumerate(f"{cell}\n\n" for cell in notebook.starter)).source.rstrip() + "\n"
    )
    pages = {"statement.md": "\n\n".join(notebook.text) + "\n", "starter.py": starter}
    for name, text in (suite.files | pages).items():
        draft.save(name, text)
    entries = [
        {"file": file, **({} if is_hidden else {"visible": True}), **grouping}
        for is_hidden, file in _FILES.items()
        if file in suite.files
        for grouping in ({}, *suite.groups.get(file, {}).values())
    ]
    spec = {"module": module, "tests": entries, "statement": "statement.md"}
    spec["starter"] = "starter.py" * bool(parse_quietly(starter) and "..." in starter)
    finish_with_tests(draft, spec)
    return lost + draft.notices


class _Suite:
    def __init__(self, module: str, solution: ast.Module) -> None:
        self._module, self._defined = module, top_level_names(solution)
        self._imports = {
            (alias.asname or alias.name).partition(".")[0]: ast.unparse(
                type(node)(**{**vars(node), "names": [alias]})
            )
            for node in solution.body
            if isinstance(node, ast.Import | ast.ImportFrom)
            for alias in node.names
        }
        self.files: dict[str, str] = {}
        self.groups: dict[
            str, dict[str, dict[str, str]]
        ] = {}  # By file, those that are all or none.
        self.names: set[str] = set()  # Those of the solution that the tests use.

    def add_all(self, notebook: OtterNotebook) -> list[str]:
        lost = []
        for number, question in enumerate(notebook.questions, 1):
            name = re.sub(r"\W", "_", str(question.settings.get("name", f"q{number}")))
            if question.settings.get("manual") or not question.tests:
                lost.append(f"The question {name} is graded by hand.")
            for at, (test, points) in enumerate(zip(question.tests, question.weights), 1):
                file = _FILES[test.is_hidden]
                try:
                    body = textwrap.indent(self._body(test), "    ")
                except SyntaxError as error:
                    lost.append(f"Test {at} of {name} is not Python: {error.msg}.")
                    continue
                fixture = "capsys" * ("capsys" in body)
                heading = f"@weight({points:.6g})\ndef test_{name}__{at}({fixture}):"
                head = self.files.get(file) or _HEAD.format(module=self._module)
                self.files[file] = f"{head}\n\n{heading}\n{body}\n"
                if question.settings.get("all_or_nothing"):
                    self.groups.setdefault(file, {})[name] = {
                        "only": f"test_{name}__*",
                        "group": name,
                    }
        if re.search(r"'seed'", str(notebook.settings)):
            lost.append("The seed before each cell. The judge seeds once, before the first.")
        return lost

    def _body(self, test: OtterTest) -> str:
        lines = [line for code, output in test.examples for line in _checking(code, output)]
        tree = ast.parse("\n".join(lines))
        used = names_used(tree)
        if "env" in used:
            used |= set(re.findall(r"env\[.(\w+).\]", "\n".join(lines)))
        own = sorted(used & self._defined.keys() - self._imports.keys() - _set_first(tree))
        self.names.update(own)
        imports = [line for name, line in self._imports.items() if name in used or name == "*"]
        imports += [f"from {self._module} import {', '.join(own)}"] * bool(own)
        imports += ["env = locals()"] * ("env" in used)
        return "\n".join([*imports, *lines]) or "pass"


def _set_first(tree: ast.Module) -> set[str]:
    """The names that a test sets before it reads them."""
    read: set[str] = set()
    own: set[str] = set()
    for statement in tree.body:
        is_assignment = isinstance(statement, ast.Assign | ast.AugAssign)
        read |= names_used(getattr(statement, "value" if is_assignment else "iter", ast.Pass()))
        read |= names_used(statement) if isinstance(statement, ast.AugAssign) else set()
        names = (one for one in ast.walk(statement) if isinstance(one, ast.Name))
        own |= {one.id for one in names if isinstance(one.ctx, ast.Store)} - read
        read |= names_used(statement)
    return own


def _checking(code: str, output: str) -> list[str]:
    """Statements that run the code, and assert that it gives the output."""
    statements, output = ast.parse(code).body, output.strip()
    match statements:
        case [ast.FunctionDef(name) as test, *_] if name.startswith("test") and not output:
            return list(map(ast.unparse, test.body))
    lines = list(map(ast.unparse, statements))
    if raised := re.search(r"(?ms)\ATraceback.*^(?:\w+\.)*(\w+)(?::|$)", output):
        inside = textwrap.indent("\n".join(lines), "    ")
        check = f"assert caught.typename == {raised[1]!r}"
        return ["with pytest.raises(Exception) as caught:", inside, check]
    last = statements[-1].value if statements and isinstance(statements[-1], ast.Expr) else None
    if last is None:
        return lines + [f"assert shown(None, capsys) == {output!r}"] * bool(output)
    output = re.sub(r"^np\.(True|False)_$|^np\.\w+\(([^()]*)\)$", r"\1\2", output)
    is_truth = isinstance(last, ast.Compare) or _TRUTHS.fullmatch(
        ast.unparse(getattr(last, "func", last))
    )
    if is_truth and output == "True":  # pytest can explain this form.
        return [*lines[:-1], f"assert {lines[-1]}"]
    if not output:  # Perhaps the notebook was saved without its output.
        return [*lines[:-1], f"assert {lines[-1]}"] if is_truth else lines
    return [*lines[:-1], f"assert shown({lines[-1]}, capsys) == {output!r}"]
