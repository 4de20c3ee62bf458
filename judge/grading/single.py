"""Judges one submission from start to finish, as `judge run` and the Python API do."""

import os

from judge.base.errors import InputError
from judge.grading.grader import Grader
from judge.model import Problem, Result, Submission, Verdict
from judge.problem.catalog import find_problem, hiding_note, problem_for
from judge.sandbox.sandbox import Sandbox
from judge.submission.reading import read_submission
from judge.suite.suite import refuse_handout


def judge_file(sandbox: Sandbox, path: str, named: str | None, seed: int, growth: bool) -> Result:
    if not path.lower().endswith(".zip") and not os.path.isdir(path):
        return judge_one(sandbox, read_submission(path), named, seed, growth)
    from judge.uploads.choose import Chooser
    from judge.uploads.collect import single_upload

    chooser = Chooser(single_upload(path))
    if os.path.isdir(path) and not chooser.files:
        raise InputError(f"{path}: this folder holds no Python file or notebook")
    problem = find_problem(named) if named else problem_for(chooser.all_code, path)[0]
    choice = chooser.choose(problem)
    result = judge_with(sandbox, problem, choice.submission, seed, growth)
    hiding = hiding_note(problem, by_function=not named)
    return result._replace(notes=(*choice.remarks, *filter(None, [hiding]), *result.notes))


def judge_one(
    sandbox: Sandbox, code: Submission, named: str | None, seed: int, growth: bool
) -> Result:
    if named is None:
        problem, guess = problem_for(code.source, code.path or code.filename)
    else:
        problem, guess = find_problem(named), None
    result = judge_with(sandbox, problem, code, seed, growth)
    hiding = hiding_note(problem, by_function=named is None)
    return result._replace(notes=(*filter(None, (hiding, guess)), *result.notes))


def judge_with(
    sandbox: Sandbox, problem: Problem, code: Submission, seed: int, growth: bool
) -> Result:
    grader = Grader(problem, sandbox, seed)
    # The fork server gets ready on another core while the cases are loaded.
    grader.sandbox.warm_up(grader.problem.program(code.source, "").environment)
    with grader:
        result = grader.judge(code)
        if not growth or result.verdict in (Verdict.CE, Verdict.JE):
            return result
        refuse_handout(problem)
        from judge.explain.growth.measure import measure_growth

        program = grader.program_of(code)
        return result._replace(
            growth=measure_growth(grader.checks, grader.reference.domain, program)
        )
