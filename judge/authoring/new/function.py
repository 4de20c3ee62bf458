"""Drafts a problem about one function."""

import ast
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from judge.authoring.breaking_input import BreakingInputSearch
from judge.authoring.casefile import case_entry, scalar
from judge.authoring.inference import interval_ends
from judge.authoring.new.declare import Guess, Spec, declared, guesses_for, often_drawn
from judge.authoring.new.draft import Draft, tolerance_for, trial_cases
from judge.authoring.new.examples import example_entries, finish_from_examples
from judge.authoring.new.parameters import Parameter, example_values, parameters_of, return_kind
from judge.authoring.verify.answers import first_that_prints
from judge.base.channels import Channel
from judge.base.errors import InputError, ProblemCodeError
from judge.checking.channels import changes_to
from judge.checking.checks import Checks
from judge.checking.endings import error_reason
from judge.grading.grader import Grader
from judge.inputs.forms import domain_for
from judge.model import Case, Ending, Problem, Step, StoredCase, arguments_of, script_of, steps_of
from judge.problem.signature import signature_of
from judge.problem.typed_input import read_call
from judge.suite.reference import Reference
from judge.values.codec import decode, encode, may_hold
from judge.values.declared import check_type
from judge.values.kinds import spell
from judge.values.types.iterated import read_out
from judge.values.types.objects import OPAQUE

_RANDOM_CASES, _LONGER_CASES = 100, 50
_SMALL_LENGTH = 8
_MAX_EXAMPLES, _RARE_ANSWERS, _FEW_ANSWERS = 30, 12, 4
_ITEMS_OF_AN_ENDLESS_GENERATOR = 50
_DRAFTS_WITHOUT_A_FILTER = 150
_SURVIVAL_FILTER = '''"""Keeps what the reference can answer. Replace it with the real rule."""

from reference import {owner}


def accept({parameters}):
    try:
        {callee}({arguments})
    except Exception:
        return False
    return True
'''


class FunctionWriter:
    """Finds the widest inputs that the function always answers."""

    def __init__(self, draft: Draft, function: ast.FunctionDef) -> None:
        self._draft, self._solution, self._function = draft, draft.solution, function
        self._base: Spec = {"function": draft.solution.name}
        self._is_method = "." in draft.solution.name
        self._opaque: set[str] = set()  # The calls whose results only steps can try out.
        self._examples: dict[str, str | None] = {}  # Each call, and the exception that it raises.

    def write(self) -> None:
        draft, solution = self._draft, self._solution
        if solution.reads_input:
            fix = "add --program, or write cases that have `call` and `stdin`"
            raise InputError(f"{solution.path}: {solution.name} reads input: {fix}")
        calls = self._run_examples()
        seen = example_values(self._function, calls, self._is_method)
        try:
            parameters = parameters_of(solution, self._function, seen, None)
            draft.finish_first(self._specs(parameters), self._attempt)
        except InputError:
            if not calls and not draft.examples and not solution.doctests:
                raise
            self._write_from_examples()

    def _run_examples(self) -> list[ast.Call]:
        """Gives those that the reference answers with a value."""
        draft, answered = self._draft, []
        problem = draft.load(self._base | {"cases": ["{steps: pass}"]})
        calls = self._solution.calls_of(self._function.name, examples=draft.examples)
        with Reference(Checks(problem, draft.sandbox)) as reference:
            for call in calls[:_MAX_EXAMPLES]:
                text = ast.unparse(ast.Call(ast.Name(problem.callee), call.args, call.keywords))
                with suppress(ValueError):
                    observation = reference.runner.run(problem.script([read_call(problem, text)]))
                    if observation.ending is Ending.FINISHED:
                        self._examples[text] = observation.error.name or None
                        if observation.error.name not in ("", *self._solution.raised):
                            raised = error_reason(observation.error)
                            draft.notices.append(f"Check that {text} is meant to raise {raised}.")
                        self._opaque |= (
                            {text} if may_hold(observation.last.value, OPAQUE) else set()
                        )
                        answered += [call] * (not observation.error.name)
        return answered

    def _specs(self, parameters: list[Parameter]) -> Iterator[Spec]:
        guesses, solution = guesses_for(self._solution, parameters), self._solution
        endless = [{"limits": {"items": _ITEMS_OF_AN_ENDLESS_GENERATOR}}] * (
            "yield" in solution.text
        )
        specs = (self._spec(parameters, guess) for guess in guesses)
        distinct = iter({repr(spec): spec for spec in islice(specs, 3000)}.values())
        for spec in islice(distinct, _DRAFTS_WITHOUT_A_FILTER):
            names = list(spec.get("arguments", ()))
            if rules := [f"{names[low]} <= {names[high]}" for low, high in interval_ends(names)]:
                code = f"def accept({', '.join(names)}, *_):\n    return {' and '.join(rules)}\n"
                self._draft.save("filter.py", code)
            yield from (
                spec | more | ({"filter": "filter.py"} if rules else {}) for more in [{}, *endless]
            )
        for spec in (self._spec(parameters, guess) for guess in guesses if len(guess.bounds) == 2):
            self._draft.save("filter.py", self._survival_filter(list(spec.get("arguments", ()))))
            yield spec | {"filter": "filter.py", "random": spec["random"][:1]}

    def _survival_filter(self, names: list[str]) -> str:
        keywords = signature_of(self._function).keyword_only
        return _SURVIVAL_FILTER.format(
            owner=self._solution.name.partition(".")[0],
            callee=self._solution.name.replace(".", "()."),
            parameters=", ".join([*names, "*_"]),
            arguments=", ".join(f"{name}={name}" if name in keywords else name for name in names),
        )

    def _spec(self, parameters: list[Parameter], guess: Guess) -> Spec:
        spec = self._base | declared(self._solution, parameters, guess)
        often = often_drawn(self._solution, parameters)
        values = {"values": {"often": often}} if often else {}
        blocks: list[Spec] = [{"count": _RANDOM_CASES, **values}]
        sizes = spec.get("sizes", {}).items()
        if longer := {
            name: [_SMALL_LENGTH, most] for name, (_, most) in sizes if most > _SMALL_LENGTH
        }:
            blocks.append({"name": "longer", "count": _LONGER_CASES, "sizes": longer, **values})
        return spec | {
            "random": blocks + [{"large": True}] * bool(sizes) if parameters else [],
            "cases": [] if parameters else ["{args: []}"],
        }

    def _attempt(self, spec: Spec) -> None:
        draft, problem = self._draft, self._draft.load(spec)
        with draft.reference(problem) as reference:
            cases = trial_cases(problem, reference) or list(
                map(reference.stored_case, problem.cases)
            )
            answered = [case for case in cases if not case.raises]
            if len(answered) * 5 < len(cases) or not cases:
                raise ProblemCodeError("the reference raises an exception on most inputs")
            spec = spec | self._observed(problem, reference, answered)
        problem = draft.load(spec)
        typical = steps_of(
            sorted(answered, key=lambda case: len(case.script))[len(answered) // 5].script
        )[0]
        with Reference(Checks(problem, draft.sandbox)) as reference:
            entries = self._entries(problem, reference, typical)
        doctests = example_entries(
            draft, self._base, known=set(self._examples), about=self._function.name
        )
        entries += doctests
        if len({case.expected for case in answered}) <= _FEW_ANSWERS:
            entries += self._with_rare_answers(draft.load(spec | {"cases": entries}))
        draft.finish(spec | {"cases": entries})
        for name in signature_of(self._function, is_method=self._is_method).names:
            if name not in spec.get("arguments", ()):
                draft.notices.append(
                    f"No random case passes `{name}`. To draw it, declare it under `arguments`."
                )

    def _with_rare_answers(self, problem: Problem) -> list[str]:
        """Random inputs may all be answered `False`, and then the examples could be hard-coded."""
        with Grader(problem, self._draft.sandbox) as grader:
            counts = Counter(case.expected for case in grader.cases if not case.visible)
            rare = {one.expected for one in grader.cases if counts[one.expected] < _RARE_ANSWERS}
            pool = BreakingInputSearch(grader).pool if rare else []
        by_answer = ([case for case in pool if case.expected == one] for one in sorted(rare))
        found = [case for cases in by_answer for case in cases[:_RARE_ANSWERS]]
        return [case_entry(problem, case) for case in found]

    def _entries(self, problem: Problem, reference: Reference, typical: Step) -> list[str]:
        """The examples that the declarations allow, and a call that relies on the defaults."""
        signature = signature_of(self._function, is_method=self._is_method)
        required = encode(decode(typical.arguments)[: signature.required])
        calls = [(read_call(problem, text), raises) for text, raises in self._examples.items()]
        calls += [(problem.call(typical.arguments, typical.keywords), None)] * all(
            one for _, one in calls
        )
        calls += [(problem.call(required), None)] * (
            required != typical.arguments and not signature.required_keywords
        )
        cases: dict[bytes, Case] = {}
        for step, raises in calls:
            script = problem.script([step])
            domain = None if raises else domain_for(problem, reference.domain, script)
            with suppress(ProblemCodeError):
                if not (domain and domain.complaint(arguments_of(script))):
                    name = f"example {len(cases) + 1}"
                    stored = StoredCase(script, name, visible=True, raises=raises)
                    cases.setdefault(script, reference.stored_case(stored))
        return [case_entry(problem, case) for case in cases.values()]

    def _observed(self, problem: Problem, reference: Reference, cases: list[Case]) -> Spec:
        """What the reference's results say about how to compare them."""
        values = [read_out(case.steps[-1].returned) for case in cases]
        prints = first_that_prints(reference, [case.script for case in cases])
        found: Spec = {"compare": tolerance_for(values) | ({"stdout": "lines"} if prints else {})}
        if all(value is None for value in values):
            found["in_place"] = _changed_parameters(problem, reference, cases)
            if not (found["in_place"] or prints or any(one.steps[-1].files for one in cases)):
                raise ProblemCodeError(
                    f"{problem.function} returns nothing, prints nothing and changes no argument"
                )
        elif kind := return_kind(self._solution.tree, self._function):
            found["returns"] = "" if any(check_type(one, kind) for one in values) else spell(kind)
        return found

    def _write_from_examples(self) -> None:
        """For inputs that cannot be declared, such as functions, objects or text in a format."""
        draft = self._draft
        entries = [
            f"{{call: {scalar(text)}{f', raises: {raises}' * bool(raises)}, visible: true}}"
            for text, raises in self._examples.items()
            if text not in self._opaque
        ]
        entries += example_entries(draft, self._base, known=self._examples.keys() - self._opaque)
        finish_from_examples(draft, self._base, entries)
        draft.notices.append(
            "Its inputs could not be drawn, so the cases are the examples. Add more, or a "
            "`generator`."
        )


def _changed_parameters(problem: Problem, reference: Reference, cases: list[Case]) -> list[str]:
    changed: set[int] = set()
    for case in cases[:_RANDOM_CASES]:
        step = steps_of(case.script)[0]._replace(watch=Channel.ARGUMENTS)
        with suppress(ValueError):
            changed |= changes_to(step, reference.runner.run(script_of([step])).last).keys()
    return [problem.parameter(at) for at in sorted(changed)]
