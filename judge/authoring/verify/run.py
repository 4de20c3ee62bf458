"""Looks for anything that would let a wrong solution pass, or a right one fail."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from judge.authoring.verify import answers, coverage, samples
from judge.authoring.verify.findings import Finding, Verification, evidence
from judge.authoring.verify.mutation import check_mutants
from judge.base.errors import ProblemCodeError
from judge.explain.growth.doubling import DoublingInputs
from judge.grading.grader import Grader
from judge.model import Problem, Verdict
from judge.problem.catalog import load_problem
from judge.sandbox.runner import Runner
from judge.sandbox.sandbox import Sandbox
from judge.suite.suite import refuse_handout
from judge.values.display import counted
from judge.workers.cores import usable_cores

_OTHER_ENTROPIES = (1, 2, 3)
_HOW_TO_REPEAT = (
    "Remove its use of randomness, the clock, set order or earlier calls. "
    "If several answers are right, use `compare` or a `checker`."
)


def verify_problem(problem: Problem) -> Verification:
    return Verification(problem.name, tuple(findings_for(problem, fix=False)))


def findings_for(problem: Problem, *, fix: bool) -> Iterator[Finding]:
    refuse_handout(problem)
    try:
        with Sandbox() as sandbox, Grader(problem, sandbox) as grader:
            yield from (of_tests := list(answers.check_tests(grader.checks)))
            if any(finding.level == "weakness" for finding in of_tests):
                return
            steady = _check_repeatable(grader)
            yield steady
            if steady.level != "ok":
                return
            yield from check_mutants(grader, fix=fix)
        problem = load_problem(problem.path)  # With any added cases.
        with ThreadPoolExecutor(len(usable_cores())) as pool:
            for findings in pool.map(partial(_run_apart, problem), _CHECKS):
                yield from findings
    except ProblemCodeError as error:
        yield Finding("weakness", str(error), "Until this is put right, students get JE.")


def _run_apart(problem: Problem, check: Callable[[Grader], Iterator[Finding]]) -> list[Finding]:
    """With a sandbox of its own, so that several checks can run at once."""
    with Sandbox() as sandbox, Grader(problem, sandbox) as grader:
        return list(check(grader))


def _check_answers(grader: Grader) -> Iterator[Finding]:
    yield from answers.check_answers(grader)
    yield from answers.check_clock(grader.problem)
    yield from answers.check_prints(grader)
    yield from answers.check_parameters(grader)
    yield from coverage.check_lines(grader)
    yield from samples.check_mistakes(grader)
    yield from samples.check_hints(grader)


def _check_inputs(grader: Grader) -> Iterator[Finding]:
    yield from samples.check_other_seeds(grader)
    yield from _check_growth_inputs(grader)
    yield from coverage.check_duplicates(grader.problem)
    yield from coverage.check_bounds(grader)


_CHECKS = _check_answers, samples.check_samples, _check_inputs


def _check_growth_inputs(grader: Grader) -> Iterator[Finding]:
    problem, domain = grader.problem, grader.reference.domain
    for size in domain.sizes if problem.teaching.complexity else ():
        inputs = DoublingInputs(problem, domain, size)
        try:
            for value in list(inputs.by_size)[:3]:
                inputs.script(value)
        except ProblemCodeError as error:
            step = "It must work at any sizes that the constraints relate, small ones too."
            message = f"--growth has no input for {inputs.by_size[value]}: {error}"
            yield Finding("warning", message, step)
            return


def _check_repeatable(grader: Grader) -> Finding:
    """In another order, with other hash and random seeds, since a student's code has its own."""
    problem, cases = grader.problem, grader.cases
    for entropy in _OTHER_ENTROPIES:
        other = Sandbox(entropy=entropy)
        with other, Runner(other, problem.reference, problem.limits) as runner:
            for case in cases[:: -1 if entropy % 2 else 1]:
                checked = grader.checks.run(runner, case)
                if checked.failure and checked.verdict is not Verdict.TLE:
                    message = "The reference disagrees with itself between runs."
                    return Finding("weakness", message, _HOW_TO_REPEAT, evidence([checked]))
    count = counted(len(cases), "case")
    return Finding("ok", f"The reference answers {count}, the same on every run.")
