"""Proves the cases against mutants of the reference."""

from collections.abc import Iterator

from judge.authoring.breaking_input import BreakingInputSearch
from judge.authoring.casefile import append_cases, default_group
from judge.authoring.verify.findings import Finding
from judge.authoring.verify.mutants import Mutant, mutants_of
from judge.checking.batches import Batches
from judge.grading.grader import Grader
from judge.model import Case, Program, arguments_of, show_script
from judge.values.display import counted, show

_TRIED_ALONE = 10


def check_mutants(grader: Grader, *, fix: bool) -> Iterator[Finding]:
    problem, search = grader.problem, BreakingInputSearch(grader)
    mutants = mutants_of(problem) + _by_rote(grader)
    cases = sorted(grader.cases, key=lambda case: len(case.script))
    found: list[Case] = []
    separated, unseparated = [], []
    for mutant in mutants:
        program = problem.as_reference(mutant.source)
        if _first_to_catch(grader, program, cases):
            continue
        case = _first_to_catch(grader, program, found)
        if case is None and (checked := search.smallest_failure(program)):
            name, group = f"a mistake on line {mutant.line}", default_group(problem)
            case = checked.case._replace(name=name, group=group, visible=False)
            found.append(case)
        change = f"{problem.path_of(problem.reference_file)}:{mutant.line}: {mutant.change}"
        if case:
            separated += [change, f"  fails {show_script(case.script)}"]
        else:
            unseparated.append(change)
    if found and fix:
        append_cases(problem, found)
        message = f"Added {counted(len(found), 'case')} to {problem.path}, for these mutants."
        yield Finding("ok", message, "", tuple(separated))
    elif found:
        step = f"Run `judge verify {problem.handle} --fix` to add those inputs as cases."
        if search.is_guessing:
            remedy = "declare the `arguments`" if problem.function else "write a `generator`"
            step += f" If they are not valid, {remedy}."
        message = "Mutants of the reference pass every case, though they are wrong."
        yield Finding("weakness", message, step, tuple(separated))
    elif mutants:
        caught = f"{len(mutants) - len(unseparated)} of {counted(len(mutants), 'mutant')}"
        is_most = 2 * len(unseparated) <= len(mutants)
        yield Finding("ok" if is_most else "warning", f"The cases catch {caught} of the reference.")
    if unseparated and problem.tests and not search.pool:
        step = "Add a test for each one that is really wrong. Some changes make no difference."
        yield Finding("warning", "These mutants pass every test.", step, tuple(unseparated))
    elif unseparated and not search.pool:
        message = "These mutants pass every case, and there was no other input to try them on."
        remedy = "declare the `arguments` or add a `filter`" if problem.function else "add `random`"
        step = f"If the cases are not all the inputs, {remedy}."
        yield Finding("warning", message, step, tuple(unseparated))
    elif unseparated:
        message = "No input was found that separates these mutants from the reference."
        yield Finding("ok", message, "", tuple(unseparated))


def _by_rote(grader: Grader) -> list[Mutant]:
    """Where the hidden cases have one answer: a function that knows that and the examples."""
    problem, cases = grader.problem, grader.cases
    if problem.environment.has_workspace or "." in problem.function:
        return []
    hidden = [case for case in cases if not case.visible] or cases
    if any(case.raises or case.steps[-1].value != hidden[0].steps[-1].value for case in hidden):
        return []
    examples = {
        repr(tuple(arguments_of(one.script))): one.steps[-1].returned
        for one in cases
        if one.visible
    }
    usual = show(hidden[0].steps[-1].returned, None)
    source = (
        f"def {problem.function}(*given): return {show(examples, None)}.get(repr(given), {usual})"
    )
    change = f"the whole function → the examples' answers, or else `{usual[:60]}`"
    return [Mutant(1, change, f"import numpy as np\n{source}" if "np." in source else source)]


def _first_to_catch(grader: Grader, program: Program, cases: list[Case]) -> Case | None:
    with grader.checks.runner(program) as runner:
        # Most mutants fail an early case, and a batch that one of them hangs in would be wasted.
        batches = Batches(grader.checks, runner, cases)
        tried = (
            batches.check(at) if at >= _TRIED_ALONE else grader.checks.run(runner, case)
            for at, case in enumerate(cases)
        )
        return next((one.case for one in tried if one.failure), None)
