"""Holds a problem's sample submissions and named mistakes to the verdicts that they should get."""

import os
from collections.abc import Iterator
from glob import escape, glob
from typing import NamedTuple

from judge.authoring.verify.findings import Finding, evidence, how_to_catch
from judge.authoring.verify.timing import (
    MAKE_IT_HARDER,
    check_margin,
    is_far_too_slow,
    too_near_the_limit,
)
from judge.base.source import functions_defined
from judge.grading.grader import Grader
from judge.model import CheckedCase, Problem, Submission, Verdict
from judge.submission.reading import read_submission
from judge.values.display import counted

OTHER_SEEDS = (1, 2)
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
    """A sample submission, and the verdict that it is filed under."""

    path: str
    verdict: Verdict
    submission: Submission


def find_samples(problem: Problem) -> list[Sample]:
    shared = [os.path.join(problem.folder, os.pardir, os.pardir, "submissions"), "submissions"]
    own = [os.path.join(problem.folder, "submissions")]
    own += [os.path.join(folder, problem.name) for folder in shared]
    samples: dict[str, Sample] = {}
    for root in own + shared:
        for path in sorted(glob(os.path.join(escape(root), "*", "*.py"))):
            if verdict := FOLDERS.get(os.path.basename(os.path.dirname(path))):
                file = read_submission(path)
                if root in own or problem.main_name in functions_defined(file.source):
                    sample = Sample(os.path.relpath(path), verdict, file)
                    samples.setdefault(os.path.realpath(path), sample)
    return list(samples.values())


def check_samples(grader: Grader) -> Iterator[Finding]:
    problem, samples = grader.problem, find_samples(grader.problem)
    right = {problem.path_of(problem.reference_file): grader.up_to_first_failure(problem.reference)}
    programs = dict.fromkeys(right, problem.reference)
    misses = []
    for sample in samples:
        program = None if sample.submission.unusable else grader.program_of(sample.submission)
        if program and sample.verdict is Verdict.TLE and is_far_too_slow(grader, program):
            continue
        checked_cases = grader.up_to_first_failure(program) if program else []
        verdict = checked_cases[-1].verdict if checked_cases else Verdict.CE
        if verdict is not sample.verdict:
            misses.append(_miss(problem, sample, verdict, checked_cases))
        elif program and verdict is Verdict.AC:
            right[sample.path], programs[sample.path] = checked_cases, program
        elif program and verdict is Verdict.TLE:
            misses.append(too_near_the_limit(problem, sample.path, checked_cases[-1]))
    if not samples:
        folder = f"submissions/{problem.name}"
        step = f"Put solutions in {folder}/accepted and {folder}/wrong_answer."
        yield Finding("warning", "There are no sample submissions to try.", step)
    else:
        passed = f"{counted(len(samples), 'sample')} tried: each gets its folder's verdict."
        yield from misses or [Finding("ok", passed)]
    yield check_margin(grader, right, programs)


def _miss(
    problem: Problem, sample: Sample, verdict: Verdict, checked_cases: list[CheckedCase]
) -> Finding:
    message = f"{sample.path} gets {verdict}, but is filed under {sample.verdict}."
    step = f"See `judge run {sample.path} --problem {problem.handle}`, then fix or refile it."
    if verdict is Verdict.AC and sample.verdict is Verdict.TLE:
        step = MAKE_IT_HARDER
    elif verdict is Verdict.AC:
        step = how_to_catch(problem, sample.path)
    return Finding("weakness", message, step, evidence(checked_cases[-1:]))


def check_other_seeds(grader: Grader) -> Iterator[Finding]:
    problem = grader.problem
    right = [
        one
        for one in find_samples(problem)
        if one.verdict is Verdict.AC and not one.submission.unusable
    ]
    programs = {
        one.path: grader.program_of(one.submission) for one in right if problem.inputs.blocks
    }
    programs[problem.path_of(problem.reference_file)] = problem.reference
    failed: dict[str, Finding] = {}
    for seed in OTHER_SEEDS if problem.inputs.blocks else ():
        with Grader(problem, grader.sandbox, seed) as other:
            for path, program in programs.items():
                if path not in failed and (last := other.up_to_first_failure(program)[-1]).failure:
                    message = f"{path} gets {last.verdict} with --seed {seed}."
                    step = "If it is right, keep such cases out with bounds or a `filter`."
                    step += f" If it is wrong: {how_to_catch(problem, path)}"
                    failed[path] = Finding("weakness", message, step, evidence([last]))
    if problem.inputs.blocks:
        passed = f"Right solutions also pass on {len(OTHER_SEEDS)} other seeds."
        yield from failed.values() or [Finding("ok", passed)]


def check_mistakes(grader: Grader) -> Iterator[Finding]:
    problem, findings = grader.problem, []
    files = [file for file, _ in problem.teaching.mistakes]
    for file in files:
        last, path = (
            grader.up_to_first_failure(problem.author_program(file))[-1],
            problem.path_of(file),
        )
        if last.failure is None:
            message = f"The mistake {path} passes every case."
            findings.append(Finding("weakness", message, how_to_catch(problem, path)))
        elif last.observation.at_import:
            message = f"The mistake {path} cannot be run: {last.failure.reason}"
            findings.append(Finding("weakness", message, "Correct that file."))
    if files:
        yield from findings or [Finding("ok", f"{counted(len(files), 'named mistake')} caught.")]


def check_hints(grader: Grader) -> Iterator[Finding]:
    """A sample with a mistake's file name should get that mistake's hint."""
    problem = grader.problem
    hints = {os.path.basename(file): hint for file, hint in problem.teaching.mistakes}
    for sample in find_samples(problem):
        hint = hints.get(os.path.basename(sample.path))
        if hint and hint not in grader.judge(sample.submission).hints:
            step = "Name its own mistake, or add small cases on which the two fail alike."
            yield Finding("warning", f"{sample.path} does not get its mistake's hint.", step)
