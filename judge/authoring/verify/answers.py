"""Looks for what the reference does, or takes, that no case would notice."""

import ast
import re
from collections.abc import Iterator

from judge.authoring.verify.findings import Finding
from judge.authoring.verify.mutants import code_under_test
from judge.base.channels import Channel
from judge.base.syntax import parse_quietly
from judge.checking.checks import Checks
from judge.grading.grader import Grader
from judge.model import Case, Problem, arguments_of, script_of, setup_of, show_script, steps_of
from judge.problem.signature import read_signature
from judge.suite.reference import Reference
from judge.suite.tests import try_tests
from judge.values.codec import encode
from judge.values.places import parts_of

READS_THE_CLOCK = "The reference reads today's date, so its stored answers may soon be wrong."
WITHOUT_THE_CLOCK = "Make the date an input, or judge the answer with a `checker`."
_NOTHING = b"", encode(None)
_CASES_WATCHED_FOR_PRINTS = 200


def check_answers(grader: Grader) -> Iterator[Finding]:
    rules, cases = grader.problem.rules, grader.cases
    if not any(map(_shows_something, cases)):
        step = "Return the answer, or name the argument that is changed under `in_place`."
        step = step if grader.problem.function else "End each case with what should be compared."
        yield Finding("weakness", "Every answer is None, so an empty function passes.", step)
    exact = not rules.checker and not rules.states_tolerance
    if exact and any(
        _fractions([step.returned for step in case.steps]) - _fractions(arguments_of(case.script))
        for case in cases
        if case.is_small
    ):
        message = "Computed floats are compared exactly, so another order of arithmetic may fail."
        yield Finding("warning", message, "Add `compare: {tolerance: 1e-9}`.")


def _shows_something(case: Case) -> bool:
    return bool(case.in_place or case.test) or any(
        one.value not in _NOTHING or one.exception or one.output or one.files for one in case.steps
    )


def _fractions(value: object) -> set[float]:
    return {part for _, part in parts_of(value) if type(part) is float and part % 1 > 0}


def check_clock(problem: Problem) -> Iterator[Finding]:
    tree = parse_quietly(problem.reference_source) or ast.Module([], [])
    if reads_the_clock("\n".join(map(ast.unparse, code_under_test(problem, tree)))):
        is_provided_for = problem.rules.checker or problem.tests
        yield Finding(
            "warning" if is_provided_for else "weakness", READS_THE_CLOCK, WITHOUT_THE_CLOCK
        )


def reads_the_clock(code: str) -> bool:
    return bool(re.search(r"\.(today|now|utcnow|localtime|gmtime)\(\)", code))


def check_prints(grader: Grader) -> Iterator[Finding]:
    problem = grader.problem
    calls = [case.script for case in grader.cases if problem.is_call(steps_of(case.script))]
    if not problem.rules.stdout and (script := first_that_prints(grader.reference, calls)):
        step = "Add `compare: {stdout: lines}`, or `stdout: ignore` if the prints do not matter."
        message = f"The reference prints on {show_script(script)}, but prints are not compared."
        yield Finding("weakness", message, step)


def first_that_prints(reference: Reference, scripts: list[bytes]) -> bytes | None:
    """A workspace tells prints apart from warnings, which go to standard error."""
    with reference.checks.runner(reference.runner.program._replace(has_workspace=True)) as runner:
        for script in scripts[:_CASES_WATCHED_FOR_PRINTS]:
            watched = [step._replace(watch=Channel.OUTPUT) for step in steps_of(script)]
            if runner.run(script_of(watched, setup_of(script))).last.output:
                return script
    return None


def check_parameters(grader: Grader) -> Iterator[Finding]:
    problem = grader.problem
    steps = [step for case in grader.cases for step in steps_of(case.script)]
    passed = {name for step in steps for name in step.keywords}
    passed |= {name for step in steps for name in re.findall(r"(\w+) *=", step.code)}
    signature = read_signature(problem.reference_source, "" if problem.tests else problem.function)
    for name in (name for name in signature.keyword_only if name not in passed):
        step = f"Declare it under `arguments`, or add a case whose `call` has `{name}=`."
        yield Finding("weakness", f"No case passes `{name}`, so a solution may ignore it.", step)


def check_tests(checks: Checks) -> Iterator[Finding]:
    """Names each test that is not graded, with the reason."""
    for one in try_tests(checks, with_left_out=True) if checks.problem.tests else ():
        if one.is_left_out:
            why = (
                f"The reference fails it: {one.reason}"
                if one.reason
                else "The reference passes it."
            )
            yield Finding("warning", f"{one.id} is left out. {why}")
        elif one.state == "skipped":
            yield Finding("warning", f"{one.id} is skipped, and so is not graded: {one.reason}")
        elif one.state == "failed":
            step = "Correct it, or name the test under `leave_out`."
            yield Finding("weakness", f"The reference fails {one.id}: {one.reason}", step)
