"""Checks that a problem's named mistakes are caught, and recognised."""

import os
from collections.abc import Iterator

from judge.authoring.verify.findings import Finding, how_to_catch
from judge.authoring.verify.samples import find_samples
from judge.grading.grader import Grader
from judge.values.display import counted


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
