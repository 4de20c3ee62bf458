"""Judges one student's work on a whole assignment, for `judge run`."""

import os
from collections.abc import Sequence

from judge.base.source import definitions_in
from judge.course.grades import standing_of
from judge.grading.single import judge_with
from judge.model import Assignment, Attempt, Person, Problem, Result, Standing
from judge.sandbox.sandbox import Sandbox
from judge.uploads.choose import choose_files
from judge.uploads.collect import single_upload


def judge_assignment(
    sandbox: Sandbox,
    path: str,
    assignment: Assignment,
    problems: Sequence[Problem],
    seed: int,
    growth: bool,
) -> tuple[list[Result], Standing]:
    """A file is judged on the problems that it answers. The others count as not submitted."""
    choices, results = choose_files(single_upload(path), problems), []
    answered = [
        (problem, choice)
        for problem, choice in zip(problems, choices)
        if not os.path.isfile(path)
        or _is_for(problem, choice.file, choice.submission.source, problems)
    ]
    for problem, choice in answered or zip(problems, choices):
        result = judge_with(sandbox, problem, choice.submission, seed, growth)
        results.append(result._replace(notes=(*choice.remarks, *result.notes)))
    you = Person("You")
    attempts = [Attempt(you, one.problem, verdict=one.verdict, score=one.score) for one in results]
    return results, standing_of(you, assignment, attempts)


def _is_for(problem: Problem, file: str, source: str, problems: Sequence[Problem]) -> bool:
    """A program is known by its file's name. Any other file may answer all of the other
    problems."""
    stem, defined = os.path.basename(file).partition(".")[0], definitions_in(source).keys()
    programs = {
        one.environment.module or one.name.replace("-", "_"): one
        for one in problems
        if not one.main_name
    }
    if file.endswith(".zip") or "/" in file or not defined.isdisjoint(problem.environment.names):
        return True
    if stem in programs or not problem.main_name:
        return programs.get(stem) is problem
    return problem.environment.module in ("", stem)
