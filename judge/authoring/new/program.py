"""Drafts a problem about a whole file: a program that prints, or one that sets variables."""

import ast
import os
import re

from judge.authoring.add_case import with_line_breaks
from judge.authoring.breaking_input import BreakingInputSearch
from judge.authoring.casefile import case_entry, scalar
from judge.authoring.mentions import mentions
from judge.authoring.new.declare import Spec
from judge.authoring.new.draft import Draft, reason_of
from judge.authoring.new.examples import finish_from_examples
from judge.authoring.verify.mutation import check_mutants
from judge.base.errors import InputError, ProblemCodeError
from judge.checking.checks import Checks
from judge.grading.grader import Grader
from judge.model import Problem, Setup
from judge.problem.typed_input import read_input
from judge.suite.reference import Reference
from judge.values.types.objects import Opaque

_VARIED_CASES = 20
_LINES = ("the cat", "3 1 2", "2.5", "3")  # A program that reads text takes the later ones too.
_MAX_LINES, _MAX_GUESSES = 8, 400


def write_program(draft: Draft) -> None:
    """Its cases are the examples, neighbours of them, and the inputs that catch its mutants."""
    solution = draft.solution
    stem = os.path.splitext(solution.file.filename)[0]
    base: Spec = {
        "module": stem if stem.isidentifier() and stem not in ("solution", "reference") else ""
    }
    problem = draft.load(base | {"cases": ['{stdin: ""}']})
    with Reference(Checks(problem, draft.sandbox)) as reference:
        try:
            scripts = [read_input(problem, with_line_breaks(text)) for text in draft.examples]
            cases = list(
                map(reference.case_for, scripts or [_guessed_input(draft, problem, reference)])
            )
        except (ValueError, ProblemCodeError) as error:
            raise InputError(
                f"{solution.path}: no case could be made: {reason_of(error)}"
            ) from None
    if not any(case.steps[0].output or case.steps[0].files for case in cases):
        raise InputError(
            f"{solution.path}: this prints nothing and writes no file, so there is nothing "
            "to compare"
        )
    cases = [case._replace(name=f"example {at}", visible=True) for at, case in enumerate(cases, 1)]
    with Grader(
        draft.load(base | {"cases": [case_entry(problem, one) for one in cases]}), draft.sandbox
    ) as grader:
        # An exit with an error is the program's way to say that the input is not valid.
        pool = [one for one in BreakingInputSearch(grader).pool if not one.steps[0].returned[0]]
        cases += {one.expected: one for one in pool[::-1]}.values()
    cases = cases[: len(draft.examples) + _VARIED_CASES]
    problem = draft.load(base | {"cases": [case_entry(problem, one) for one in cases]})
    with Grader(problem, draft.sandbox) as grader:
        list(check_mutants(grader, fix=True))
    if (
        solution.reads_input
        and len({one.steps[0].printed.text(prompts=False) for one in cases}) < 2
    ):
        draft.notices.append(
            "Every case has the same output, so they test little. Start again with an --example "
            "for each thing that the program can print."
        )
    elif solution.reads_input:
        draft.notices.append(
            "The cases' inputs are variations of the examples. Remove any that a solution "
            "need not handle."
        )


def _guessed_input(draft: Draft, problem: Problem, reference: Reference) -> bytes:
    """The shortest input, of a few usual lines, that the program reads to its end."""
    solution = draft.solution
    words = [
        one for one in mentions(solution.tree) if isinstance(one, str) and one.isalpha() and one[1:]
    ]
    lines = [one for one in (*_LINES, *words[:3]) if one != "2.5" or "float" in solution.text]
    reads_all = re.search(r"stdin|open\(0|EOFError", solution.text)
    waiting = [line + "\n" for line in lines] if solution.reads_input else [""]
    waiting = [text * 3 for text in waiting] * bool(reads_all) + waiting
    for tries, text in enumerate(waiting):
        if tries == _MAX_GUESSES:
            break
        script = problem.program_script(Setup(text))
        last = reference.runner.run(script).last
        if not solution.reads_input or (
            last.value and not last.returned[0] and last.printed.text(prompts=False)
        ):
            return script
        if last.error.name in ("EOFError", "StopIteration") and text.count("\n") < _MAX_LINES:
            waiting += [f"{text}{line}\n" for line in lines]
    fix = "give one, as in --example '3\\n1 2 3' or --example '$ python a.py ARGUMENT'"
    raise InputError(f"{solution.path}: no input was found that this program takes: {fix}")


def write_variables(draft: Draft) -> None:
    """One case for each `--example`, or else for each variable that holds data."""
    tree = draft.solution.tree
    assigned = (one for node in tree.body for one in getattr(node, "targets", ()))
    names = dict.fromkeys(
        one.id for one in assigned if isinstance(one, ast.Name) and one.id[0] != "_"
    )
    problem = draft.load({"cases": [f"{{steps: {scalar(next(iter(names), 'pass'))}}}"]})
    with Reference(Checks(problem, draft.sandbox)) as reference:
        values = {
            name: reference.runner.run(read_input(problem, name)).last.returned for name in names
        }
    steps = draft.examples or [name for name in names if type(values[name]) is not Opaque]
    entries = [f"{{name: {scalar(text[:40])}, steps: {scalar(text)}}}" for text in steps]
    finish_from_examples(draft, {}, entries)
    if not draft.examples:
        draft.notices.append("Each variable is a case. Remove those that are not answers.")
