"""Checks that right and too-slow solutions each keep their distance from the time limit."""

import os

from judge.authoring.verify.findings import Finding, evidence
from judge.grading.grader import Grader
from judge.model import CheckedCase, Problem, Program, Verdict
from judge.sandbox.runner import Runner

MARGIN_INSIDE, MARGIN_OUTSIDE = 2, 1.5
MAKE_IT_HARDER = "Add a larger case, or lower limits.time_ms."
_TIMINGS = 3


def is_far_too_slow(grader: Grader, program: Program) -> bool:
    limits = grader.problem.limits
    stretched = limits._replace(seconds=limits.seconds * MARGIN_OUTSIDE)
    with Runner(grader.sandbox, program, stretched) as runner:
        checked_cases = (grader.checks.run(runner, case) for case in grader.cases)
        return next((one.verdict for one in checked_cases if one.failure), None) is Verdict.TLE


def too_near_the_limit(problem: Problem, path: str, slow: CheckedCase) -> Finding:
    limit = f"{MARGIN_OUTSIDE} times the limit of {problem.limits.seconds * 1000:,g} ms"
    message = f"{path} is too slow, but never by {limit}. A faster machine would accept it."
    return Finding("weakness", message, MAKE_IT_HARDER, evidence([slow]))


def check_margin(
    grader: Grader, right: dict[str, list[CheckedCase]], programs: dict[str, Program]
) -> Finding:
    limit, longest = grader.problem.limits.seconds, {}
    for path, checked_cases in right.items():
        slowest = max(checked_cases, key=lambda checked: checked.observation.seconds)
        longest[path] = slowest.observation.seconds
        for _ in range(_TIMINGS - 1):  # One slow call may be the machine's doing.
            if longest[path] * MARGIN_INSIDE > limit:
                again = max(
                    checked.observation.seconds
                    for checked in grader.up_to_first_failure(programs[path])
                )
                longest[path] = min(longest[path], again)
    path = max(longest, key=longest.__getitem__)
    figures = f"{longest[path] * 1000:,.1f} ms of {limit * 1000:,g} ms"
    if longest[path] * MARGIN_INSIDE <= limit:
        name = os.path.basename(path)
        return Finding("ok", f"The slowest right solution, {name}, takes {figures}.")
    message = f"{path} takes {figures}, which is not twice inside the limit."
    step = f"Raise limits.time_ms to {longest[path] * 3000:.0f}, or make the largest cases smaller."
    return Finding("weakness", f"{message} A slower machine would fail it.", step)
