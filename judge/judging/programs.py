"""What the sandbox runs for a submission."""

from judge.problem.model import Problem
from judge.sandbox.records import Program
from judge.submission.model import Submission


def program_for(problem: Problem, submission: Submission) -> Program:
    source, remark = submission.source, None
    if submission.cells:
        from judge.submission.essentials import essential_source

        source, remark = essential_source(submission, problem.function)
    program = problem.program(source, submission.filename)
    own = {name: text for name, text in submission.modules if name not in program.helpers}
    return program._replace(
        helpers=program.helpers | own,
        own_helpers=tuple(own),
        piecewise=bool(submission.cells),
        remark=remark,
    )
