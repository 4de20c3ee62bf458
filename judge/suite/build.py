"""Draws a problem's random inputs, and has the reference answer every case."""

from contextlib import suppress

from judge.base.errors import InputError, ProblemCodeError
from judge.checking.checks import Checks
from judge.inputs.confined_code import draw_blocks
from judge.inputs.forms import domain_for
from judge.model import DEFAULT_COUNT, Block, Case, arguments_of
from judge.suite.reference import Reference
from judge.suite.tests import cases_from_tests

Built = tuple[list[Case], dict[str, str]]  # With the digests of the files that drawing read.
_PRACTICE_SHARE = 0.5
_MAX_PRACTICE = 200


def build_cases(checks: Checks, seed: int) -> Built:
    problem, blocks = checks.problem, checks.problem.inputs.blocks
    with Reference(checks) as reference:
        for stored in problem.cases:
            # A case that expects an exception is there to step outside the bounds.
            domain = None if stored.raises else domain_for(problem, reference.domain, stored.script)
            if complaint := domain and domain.complaint(arguments_of(stored.script)):
                raise InputError(
                    f"{problem.path}:{stored.line}: the case `{stored.name}` is not allowed: "
                    f"{complaint}. Change the case, or what the problem declares."
                )
        cases = list(map(reference.stored_case, problem.cases))
        cases += cases_from_tests(checks) if problem.tests else []
        drawn, made_from = draw_blocks(problem, blocks, seed, checks.sandbox)
        for block, inputs in zip(blocks, drawn):
            for number, script in enumerate(inputs, 1):
                case = reference.case_for(script)
                cases.append(case._replace(name=f"{block.name} #{number}", group=block.group))
    cases.sort(key=lambda case: not case.visible)
    return cases, reference.code.made_from | made_from


def build_practice(checks: Checks) -> Built:
    problem, cases = checks.problem, []
    # Grading does not depend on these, so whatever cannot be made is left out.
    with Reference(checks) as reference, suppress(InputError, ProblemCodeError):
        small = [block for block in problem.inputs.blocks if not block.large]
        if (
            not small
            and problem.function
            and reference.domain.is_complete
            and reference.domain.is_typed
        ):
            small = [Block("practice")]
        counts = [block.cases or DEFAULT_COUNT for block in small]
        share = min(_PRACTICE_SHARE, _MAX_PRACTICE / max(sum(counts), 1))
        counts = [max(round(count * share), 2) for count in counts]
        blocks = [block._replace(cases=count) for block, count in zip(small, counts)]
        drawn, made_from = draw_blocks(problem, blocks, "practice", checks.sandbox)
        for script in (script for inputs in drawn for script in inputs):
            with suppress(ProblemCodeError):
                case = reference.case_for(script)
                cases.append(case._replace(visible=True))
        return cases, made_from
    return [], {}
