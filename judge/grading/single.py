"""Judges one submission from start to finish, as `judge run` and the Python API do."""

from judge.model import Program, Result, Submission, Verdict
from judge.sandbox.sandbox import Sandbox
from judge.submission.reading import read_submission


def judge_file(path: str, named: str | None, *, seed: int, growth: bool, confined: bool) -> Result:
    remarks: tuple[str, ...] = ()
    if path.lower().endswith(".zip"):
        from judge.problem.catalog import find_problem, hiding_note, problem_for
        from judge.uploads.choose import Chooser
        from judge.uploads.collect import single_upload

        chooser = Chooser(single_upload(path))
        problem = find_problem(named) if named else problem_for(chooser.all_code, path)[0]
        choice = chooser.choose(problem.function)
        submission, remarks = choice.submission, choice.remarks
        if not named and not hiding_note(problem):  # A hidden name is noted below.
            remarks += tuple(filter(None, [hiding_note(problem, by_function=True)]))
        named = problem.path
    else:
        submission = read_submission(path)
    result = judge_one(submission, named, seed=seed, growth=growth, confined=confined)
    return result._replace(notes=remarks + result.notes)


def judge_one(
    submission: Submission, named: str | None, *, seed: int, growth: bool, confined: bool
) -> Result:
    with Sandbox(confined=confined) as sandbox:
        # The fork server starts on another core while the rest is imported and loaded.
        sandbox.warm_up(Program(submission.source, "", "", {}).environment)
        from judge.grading.grader import Grader
        from judge.problem.catalog import find_problem, hiding_note, problem_for

        if named is None:
            problem, guess = problem_for(submission.source, submission.path or submission.filename)
        else:
            problem, guess = find_problem(named), None
        with Grader(problem, sandbox, seed) as grader:
            result = grader.judge(submission)
            if growth and result.verdict not in (Verdict.CE, Verdict.JE):
                from judge.explain.growth.measure import measure_growth

                result = result._replace(
                    growth=measure_growth(
                        grader.checks, grader.reference.domain, grader.program_of(submission)
                    )
                )
    hiding = hiding_note(problem, by_function=named is None)
    return result._replace(notes=(*filter(None, (hiding, guess)), *result.notes))
