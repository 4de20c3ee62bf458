"""Hints for mistakes that anyone can make, whatever the problem."""

import ast
import re
from difflib import get_close_matches

from judge.base.channels import Channel
from judge.base.source import NOT_CODE, functions_defined
from judge.base.syntax import functions_in, outermost, parse_quietly, top_level_names
from judge.explain.slowness import slowness_hint
from judge.model import CheckedCase, Ending, ErrorInfo, Problem, Submission, Verdict, steps_of
from judge.problem.catalog import main_names
from judge.values.codec import encode

KEPT_STATE = (
    "This call is right when it is the first, and wrong after others: your code keeps state "
    "between calls. Look for a global variable, a mutable default argument, a cache, or a list "
    "that is made in a class's body and so is shared by its objects."
)
_OWN_MODULES = "Put any code of your own in this file, or hand the files in as one zip."
_NONE = encode(None)


def common_hint(problem: Problem, submission: Submission, checked: CheckedCase) -> str | None:
    observation, source = checked.observation, submission.source
    if observation.ending is Ending.UNDEFINED:
        return _undefined(problem, submission)
    if checked.verdict is Verdict.RE and (hint := _raised(problem, checked.error)):
        return hint
    if observation.at_import and observation.ending is not Ending.UNCOMPILABLE:
        when = f"{problem.function} was called" if problem.function else "any case was run"
        return f"This happened while your file was imported, before {when}."
    if hint := _printed_or_returned(checked):
        return hint
    is_call = problem.is_call(steps_of(checked.case.script))
    if checked.got.value == _NONE and not is_call and checked.expected.value not in (_NONE, b""):
        verb = "printed its answer, but gave" if checked.got.output else "gave"
        return f"This step {verb} None. A function or a method gives its answer with `return`."
    if checked.got.value == _NONE and checked.expected.value not in (_NONE, b""):
        if observation.printed:
            return "Your function prints, but returns None. Give the answer with `return`."
        return "Your function returned None. Every path through it must end in a `return`."
    if observation.ending is Ending.OUT_OF_MEMORY:
        return "Look for a table that is built whole, where a part at a time would do."
    if observation.ending is Ending.FLOODED:
        return "Look for a print inside a loop."
    if observation.ending is Ending.TIMED_OUT:
        return slowness_hint(source, checked)
    return None


def _undefined(problem: Problem, submission: Submission) -> str:
    function, source = problem.main_name, submission.source
    if cell := re.search(rf"^{NOT_CODE} (.*) holds .*\b{function}\b", source, re.MULTILINE):
        return f"{function} is in {cell[1]} which is never run. Make that a plain code cell."
    tree = parse_quietly(source) or ast.Module([], [])
    for outer in tree.body:
        inner = [node for node in ast.walk(outer) if getattr(node, "name", None) == function]
        if inner and inner[0] is not outer:
            where = f"inside {outer.name}" if hasattr(outer, "name") else "inside another block"
            return f"{function} is {where}. Move it to the top level of the file, unindented."
    names = {
        name.lower(): name
        for name in top_level_names(tree)
        if name in functions_defined(source) or problem.rules.reads_variables
    }
    if function in names.values():
        return f"{function} is defined, but a later line gives that name to something else."
    # An answer to another problem is no misspelling of this one's.
    taken = {*submission.other_answers, *main_names()}
    names = {key: name for key, name in names.items() if name not in taken}
    alone = [
        key for key, name in names.items() if len(names) == 1 and _could_be(problem, tree, name)
    ]
    close = get_close_matches(function.lower(), names, 1, 0.75) or alone
    if close:
        return f"You wrote {names[close[0]]}. Rename it to {function}."
    return f"Start with `{problem.teaching.outline.splitlines()[0]}`."


def _could_be(problem: Problem, tree: ast.Module, name: str) -> bool:
    """Whether a function takes as many arguments as the problem's."""
    found = functions_in(tree).get(name)
    if name not in outermost(tree, list(functions_in(tree))) and found:  # It is a helper.
        return False
    return not (found and problem.function) or len(found.args.args) == len(
        problem.inputs.positional
    )


def _raised(problem: Problem, error: ErrorInfo) -> str | None:
    has_workspace, names = problem.environment.has_workspace, problem.environment.names
    if has_workspace and (hint := _raised_in_a_workspace(names, error)):
        return hint
    if error.name == "EOFError":
        return "input() has nothing to read here. Use the function's arguments."
    if error.name == "SystemExit":
        return "exit() ends the program before the judge has a result. Answer with `return`."
    if error.name == "ModuleNotFoundError":
        return missing_package_advice(problem)
    if error.name == "ForbiddenError":
        return "Solve the problem without it."
    if {"PermissionError", "FileNotFoundError", "gaierror", "URLError"} & set(error.lineage):
        return (
            "A submission cannot use files, the network or other processes. "
            "All that it needs is in the arguments."
        )
    if error.name == "RecursionError":
        return "Check that the recursion reaches a base case, or use a loop."
    if error.name == "TypeError" and not error.frames and "argument" in error.message:
        if has_workspace and not problem.function:
            return "Compare your parameters with the ones that this step passes."
        return f"The judge calls {problem.heading}. Give your function those parameters."
    return None


def _raised_in_a_workspace(names: tuple[str, ...], error: ErrorInfo) -> str | None:
    if error.name == "EOFError":
        return (
            "Your code read past the end of its input: it calls input() more often than it should."
        )
    if error.name == "FileNotFoundError":
        return "Open a file by its name alone. The working folder holds only this case's files."
    if error.name == "PermissionError":
        return "A submission can use the files in its working folder, and no others."
    missing = [name for name in names if error.message == f"name {name!r} is not defined"]
    if missing and not error.frames:
        return f"Your file must define {missing[0]} at its top level, spelled just so."
    return None


def _printed_or_returned(checked: CheckedCase) -> str | None:
    is_about_output = checked.failure and checked.failure.channel is Channel.OUTPUT
    has_returned = checked.got.value not in (_NONE, b"") and checked.expected.value == _NONE
    if is_about_output and has_returned and not checked.got.output:
        return "Your function returns its answer, but this problem asks you to print it."
    return None


def missing_package_advice(problem: Problem) -> str:
    extra = dict.fromkeys(["numpy", *problem.reference.packages, *problem.reference.helpers])
    allowed = f"the standard library and {', '.join(extra)}"
    return f"That package is not available here. You may import {allowed}. {_OWN_MODULES}"
