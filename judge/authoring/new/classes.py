"""Drafts a problem about a class, whose methods are called in random sequences."""

import ast
from collections.abc import Iterator

from judge.authoring.new.declare import Guess, Spec, declaration, guesses_for, often_drawn
from judge.authoring.new.draft import Draft, reason_of, steps_entry, tolerance_for, trial_cases
from judge.authoring.new.examples import example_entries, finish_from_examples
from judge.authoring.new.parameters import Parameter, example_values, filled, parameters_of
from judge.base.errors import InputError, ProblemCodeError
from judge.base.syntax import functions_in
from judge.checking.endings import error_reason
from judge.model import steps_of
from judge.values.kinds import Kind
from judge.values.type_hints import levels, parse_kind

_SEQUENCES = 200
_SPECIAL = {"__len__": "len(self)", "__str__": "str(self)", "__repr__": "repr(self)"}
_SPECIAL |= {"__iter__": "list(self)", "__bool__": "bool(self)"}
_WITH_ARGUMENTS = (
    "__init__",
    "__getitem__",
    "__setitem__",
    "__delitem__",
    "__contains__",
    "__call__",
)
# What a built-in container raises for a call that does not apply, such as a pop from nothing.
_REFUSALS = ("IndexError", "KeyError", "ValueError", "ZeroDivisionError", "AssertionError")
_GUESSES = tuple(map(parse_kind, ("int", "str", "list[int]")))
_TEXT_NAMES = ("name", "title", "word", "text", "owner", "label", "message")


class ClassWriter:
    """Declares each public method. A parameter with no hint and no example is guessed."""

    def __init__(self, draft: Draft, subject: ast.ClassDef) -> None:
        self._draft, self._solution, self._class = draft, draft.solution, subject
        classes = [one for one in draft.solution.code if isinstance(one, ast.ClassDef)]
        bases = [one for one in classes if one.name in map(ast.unparse, subject.bases)]
        nodes = (node for owner in (*bases, subject) for node in owner.body)
        functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
        self._methods = {one.name: one for one in functions if "setter" not in _marks(one)}
        if "__init__" not in self._methods and "dataclass" in _marks(subject):
            self._methods["__init__"] = _constructor_of(subject)
        self._left_out: dict[str, str] = {}

    def write(self) -> None:
        draft = self._draft
        self._entries = example_entries(draft, {})
        try:
            draft.finish_first(self._specs(), self._attempt)
        except InputError:
            if not self._entries:
                raise
            finish_from_examples(draft, {}, self._entries)
            draft.notices.append("No random calls could be drawn, so the cases are the examples.")
        draft.notices += [
            f"No random case calls `{name}`: {why}." for name, why in self._left_out.items()
        ]

    def _specs(self) -> Iterator[Spec]:
        guessed = [self._parameters(unknown) for unknown in _GUESSES]
        if not guessed[0].keys() - {"__init__"}:
            fix = "give steps that use it with --example"
            raise InputError(
                f"{self._solution.path}: {self._class.name} has no method that can be drawn: {fix}"
            )
        every = [one for parameters in guessed[0].values() for one in parameters]
        for guess in guesses_for(self._solution, every):
            for methods in guessed if not guess.shaping else ():
                yield self._spec(methods, guess)

    def _parameters(self, unknown: Kind) -> dict[str, list[Parameter]]:
        found: dict[str, list[Parameter]] = {}
        for name, method in self._methods.items():
            if name in _SPECIAL or ("property" in _marks(method) and name[0] != "_"):
                found[_SPECIAL.get(name, f"self.{name}")] = []
            elif name[0] != "_" or name in _WITH_ARGUMENTS:
                called = self._class.name if name == "__init__" else name
                calls = self._solution.calls_of(called, examples=self._draft.examples)
                try:
                    parameters = parameters_of(
                        self._solution, method, example_values(method, calls, True), unknown
                    )
                    found[name] = [_as_named(one) for one in parameters]
                    if (
                        name[0] != "_"
                        and parameters
                        and not any(one.is_required for one in parameters)
                    ):
                        found[f"self.{name}()"] = []
                except InputError as error:
                    if name == "__init__":
                        raise
                    self._left_out[name] = reason_of(error)
            elif name.endswith("__"):
                self._left_out[name] = "add cases with `steps` for it"
        return found

    def _spec(self, methods: dict[str, list[Parameter]], guess: Guess) -> Spec:
        declarations = {
            name: {
                one.name: declaration(one, guess) | _shape(one, guess)
                for one in parameters
                if one.is_required or guess.has_optional
            }
            for name, parameters in methods.items()
        }
        often = often_drawn(self._solution, [one for many in methods.values() for one in many])
        block = {"class": self._class.name, "count": _SEQUENCES, "methods": declarations}
        block |= {"values": {"often": [*dict.fromkeys([0, 1, 2, 3, *often])]}}
        return {"random": [block], "cases": self._entries}

    def _attempt(self, spec: Spec) -> None:
        """A method that fails in another way than a refusal is left out, but most must stay."""
        draft, own = self._draft, self._solution.raised
        problem = draft.load(spec | {"may_raise": ["Exception"]})
        with draft.reference(problem) as reference:
            scripts = [case.script for case in trial_cases(problem, reference)]
            seen = [
                one
                for script in scripts
                for one in zip(steps_of(script), reference.runner.run(script).steps)
            ]
        errors = {(step.code, got.error) for step, got in seen if got.exception}
        unusual = sorted(
            (code, error) for code, error in errors if error.name not in (*own, *_REFUSALS)
        )
        failing = {code.rpartition(".")[2]: error_reason(error) for code, error in unusual}
        block = spec["random"][0]
        kept = {
            name: types
            for name, types in block["methods"].items()
            if name.removeprefix("self.") not in failing
        }
        refused = [error for code, error in errors if "=" in code]
        if refused or (unusual and 3 * len(kept) < 2 * len(block["methods"])):
            code, error = next(iter(unusual), None) or (self._class.name, refused[0])
            raise ProblemCodeError(f"the reference failed on {code}(...): {error_reason(error)}")
        raised = sorted({*own, *(error.name for _, error in errors if error.name in _REFUSALS)})
        spec = spec | {"may_raise": raised, "random": [block | {"methods": kept}]}
        spec["compare"] = tolerance_for([got.returned for _, got in seen])
        problem = draft.load(spec)
        with draft.reference(problem) as reference:
            cases = trial_cases(problem, reference)
        example = min(
            cases,
            key=lambda case: (
                abs(len(case.steps) - 6) + 9 * any(one.exception for one in case.steps)
            ),
        )
        lines = "\n".join(step.as_python(None) for step in steps_of(example.script))
        draft.finish(
            spec | {"cases": self._entries or [steps_entry("example", lines, visible=True)]}
        )
        self._left_out |= {
            name: f"it fails on drawn inputs with {why}" for name, why in failing.items()
        }
        if implied := [name for name in raised if name not in own]:
            draft.notices.append(
                f"Where the reference raises {' or '.join(implied)}, a solution must too. "
                "Say so in the statement."
            )


def _marks(node: ast.FunctionDef | ast.ClassDef) -> str:
    return " ".join(map(ast.unparse, node.decorator_list))


def _constructor_of(dataclass: ast.ClassDef) -> ast.FunctionDef:
    fields = [one for one in dataclass.body if isinstance(one, ast.AnnAssign) and not one.value]
    heading = ", ".join(["self", *map(ast.unparse, fields)])
    return functions_in(ast.parse(f"def __init__({heading}): pass"))["__init__"]


def _as_named(parameter: Parameter) -> Parameter:
    is_text = not (parameter.is_hinted or parameter.seen) and parameter.name.endswith(_TEXT_NAMES)
    return parameter._replace(kind=Kind("str")) if is_text else parameter


def _shape(parameter: Parameter, guess: Guess) -> Spec:
    least, kind = guess.lengths[0], filled(parameter.kind, guess.item)
    return {"shape": [[least, 8]]} if least and levels(kind) and kind.name != "record" else {}
