"""The assignment that a command is about: from a file, or from the problems that it names."""

from collections.abc import Sequence

from judge.course.grades import plain_assignment
from judge.model import Assignment, Problem
from judge.problem.catalog import find_problems


def assignment_of(
    path: str | None, names: list[str], uploads: Sequence[str] = ()
) -> tuple[Assignment, list[Problem]]:
    if path:
        from judge.problem.assignment import read_assignment  # YAML is slow to import.

        return read_assignment(path, uploads)
    problems = find_problems(names, uploads)
    return plain_assignment(problems), problems
