"""Judges one student's work on a whole assignment, for `judge run`."""

from collections.abc import Sequence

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
    answered = [pair for pair in zip(problems, choices) if not pair[1].is_absent]
    # A handout's problem may have no case that students can see.
    untried = {problem.name for problem in problems if problem.answered == ()}
    answered = [pair for pair in answered if pair[0].name not in untried] or answered
    points = {name: value for name, value in assignment.points.items() if name not in untried}
    for problem, choice in answered or zip(problems, choices):
        result = judge_with(sandbox, problem, choice.submission, seed, growth)
        results.append(result._replace(notes=(*choice.remarks, *result.notes)))
    you = Person("You")
    attempts = [Attempt(you, one.problem, verdict=one.verdict, score=one.score) for one in results]
    return results, standing_of(you, assignment._replace(points=points), attempts)
