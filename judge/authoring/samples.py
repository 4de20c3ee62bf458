"""Holds a problem's sample submissions to the verdicts that they are filed under."""

import os
import re
from collections.abc import Iterator, Sequence
from glob import escape, glob
from typing import NamedTuple

from judge.authoring.findings import Finding
from judge.judging.grader import Grader
from judge.judging.records import Attempt
from judge.problem.model import Problem
from judge.result import Verdict
from judge.sandbox.records import Program
from judge.sandbox.runner import Runner
from judge.submission.reading import read_submission
from judge.values.codec import decode
from judge.values.display import counted, show_call

OTHER_SEEDS = (1, 2)
MARGIN_INSIDE, MARGIN_OUTSIDE = 2, 1.5
_TIMINGS = 3
FOLDERS = {
    "accepted": Verdict.AC,
    "wrong_answer": Verdict.WA,
    "time_limit_exceeded": Verdict.TLE,
    "memory_limit_exceeded": Verdict.MLE,
    "output_limit_exceeded": Verdict.OLE,
    "run_time_error": Verdict.RE,
    "runtime_error": Verdict.RE,
    "compile_error": Verdict.CE,
}


class Sample(NamedTuple):
    path: str
    verdict: Verdict
    program: Program | None  # None if the file is not text.


def find_samples(problem: Problem) -> list[Sample]:
    shared = [os.path.join(problem.folder, os.pardir, os.pardir, "submissions"), "submissions"]
    own = [os.path.join(problem.folder, "submissions")]
    own += [os.path.join(folder, problem.name) for folder in shared]
    samples: dict[str, Sample] = {}
    for root in own + shared:
        for path in sorted(glob(os.path.join(escape(root), "*", "*.py"))):
            if verdict := FOLDERS.get(os.path.basename(os.path.dirname(path))):
                file = read_submission(path)
                if root in own or re.search(rf"\bdef {problem.function}\b", file.source):
                    program = None if file.unusable else problem.program(file.source, file.filename)
                    sample = Sample(os.path.relpath(path), verdict, program)
                    samples.setdefault(os.path.realpath(path), sample)
    return list(samples.values())


def check_samples(grader: Grader) -> Iterator[Finding]:
    problem, samples = grader.problem, find_samples(grader.problem)
    right = {problem.path_of(problem.spec["reference"]): grader.attempts(problem.reference)}
    programs = dict.fromkeys(right, problem.reference)
    misses = []
    for sample in samples:
        if (
            sample.program
            and sample.verdict is Verdict.TLE
            and _is_far_too_slow(grader, sample.program)
        ):
            continue
        attempts = grader.attempts(sample.program) if sample.program else []
        verdict = attempts[-1].verdict if attempts else Verdict.CE
        if verdict is not sample.verdict:
            misses.append(_miss(problem, sample, verdict, attempts))
        elif sample.program and verdict is Verdict.AC:
            right[sample.path], programs[sample.path] = attempts, sample.program
        elif sample.program and verdict is Verdict.TLE:
            misses.append(_too_near_the_limit(problem, sample.path, attempts[-1]))
    if not samples:
        folder = f"submissions/{problem.name}"
        step = f"Put solutions in {folder}/accepted and {folder}/wrong_answer."
        yield Finding("warning", "There are no sample submissions to try.", step)
    else:
        passed = f"{counted(len(samples), 'sample')} tried: each gets its folder's verdict."
        yield from misses or [Finding("ok", passed)]
    yield _margin(grader, right, programs)
    yield from _other_seeds(grader, programs)


def check_mistakes(grader: Grader) -> Iterator[Finding]:
    problem, findings = grader.problem, []
    files = [entry["like"] for entry in problem.spec.get("mistakes", [])]
    for file in files:
        last, path = grader.attempts(problem.author_program(file))[-1], problem.path_of(file)
        if last.flaw is None:
            message = f"The mistake {path} passes every case."
            findings.append(Finding("weakness", message, _catch(problem, path)))
        elif last.outcome.at_import:
            message = f"The mistake {path} cannot be run: {last.flaw.reason}"
            findings.append(Finding("weakness", message, "Correct that file."))
    if files:
        yield from findings or [Finding("ok", f"{counted(len(files), 'named mistake')} caught.")]


def check_hints(grader: Grader) -> Iterator[Finding]:
    """A sample with a mistake's file name should get that mistake's hint."""
    problem = grader.problem
    hints = {os.path.basename(one["like"]): one["hint"] for one in problem.spec.get("mistakes", [])}
    for sample in find_samples(problem):
        hint = hints.get(os.path.basename(sample.path))
        if hint and hint not in grader.judge(read_submission(sample.path)).hints:
            step = "Name its own mistake, or add small cases on which the two fail alike."
            yield Finding("warning", f"{sample.path} does not get its mistake's hint.", step)


def _catch(problem: Problem, path: str) -> str:
    return f"Run `judge case add {problem.handle} --from {path}`."


def _miss(problem: Problem, sample: Sample, verdict: Verdict, attempts: list[Attempt]) -> Finding:
    message = f"{sample.path} gets {verdict}, but is filed under {sample.verdict}."
    step = f"See `judge run {sample.path} --problem {problem.handle}`, then fix or refile it."
    if verdict is Verdict.AC:
        slow = sample.verdict is Verdict.TLE
        step = (
            "Add a larger case, or lower limits.time_ms." if slow else _catch(problem, sample.path)
        )
    return Finding("weakness", message, step, _evidence(problem, attempts[-1:]))


def _evidence(problem: Problem, attempts: Sequence[Attempt]) -> tuple[str, ...]:
    return tuple(
        f"{show_call(problem.function, decode(attempt.case.arguments))}: {attempt.flaw.reason}"
        for attempt in attempts
        if attempt.flaw
    )


def _is_far_too_slow(grader: Grader, program: Program) -> bool:
    limits = grader.problem.limits
    stretched = limits._replace(seconds=limits.seconds * MARGIN_OUTSIDE)
    with Runner(grader.sandbox, program, stretched) as runner:
        attempts = (grader.examiner.attempt(runner, case) for case in grader.cases)
        return next((one.verdict for one in attempts if one.flaw), None) is Verdict.TLE


def _too_near_the_limit(problem: Problem, path: str, slow: Attempt) -> Finding:
    return Finding(
        "weakness",
        f"{path} is too slow, but never by {MARGIN_OUTSIDE} times the limit of "
        f"{problem.limits.seconds * 1000:,g} ms. A faster machine would accept it.",
        "Add a larger case, or lower limits.time_ms.",
        _evidence(problem, [slow]),
    )


def _margin(
    grader: Grader, right: dict[str, list[Attempt]], programs: dict[str, Program]
) -> Finding:
    limit, longest = grader.problem.limits.seconds, {}
    for path, attempts in right.items():
        slowest = max(attempts, key=lambda attempt: attempt.outcome.seconds)
        longest[path] = slowest.outcome.seconds
        for _ in range(_TIMINGS - 1):  # One slow call may be the machine's doing.
            if longest[path] * MARGIN_INSIDE > limit:
                again = max(attempt.outcome.seconds for attempt in grader.attempts(programs[path]))
                longest[path] = min(longest[path], again)
    path = max(longest, key=longest.__getitem__)
    figures = f"{longest[path] * 1000:,.1f} ms of {limit * 1000:,g} ms"
    if longest[path] * MARGIN_INSIDE <= limit:
        return Finding(
            "ok", f"The slowest right solution, {os.path.basename(path)}, takes {figures}."
        )
    return Finding(
        "weakness",
        f"{path} takes {figures}, which is not twice inside the limit. "
        "A slower machine would fail it.",
        f"Raise limits.time_ms to {longest[path] * 3000:.0f}, or make the largest cases smaller.",
    )


def _other_seeds(grader: Grader, programs: dict[str, Program]) -> Iterator[Finding]:
    problem = grader.problem
    failed: dict[str, Finding] = {}
    for seed in OTHER_SEEDS if problem.blocks else ():
        with Grader(problem, grader.sandbox, seed) as other:
            for path, program in programs.items():
                if path not in failed and (last := other.attempts(program)[-1]).flaw:
                    failed[path] = Finding(
                        "weakness",
                        f"{path} gets {last.verdict} with --seed {seed}.",
                        "If it is right, keep such cases out with bounds or a `filter`. "
                        f"If it is wrong: {_catch(problem, path)}",
                        _evidence(problem, [last]),
                    )
    if problem.blocks:
        passed = f"Right solutions also pass on {len(OTHER_SEEDS)} other seeds."
        yield from failed.values() or [Finding("ok", passed)]
