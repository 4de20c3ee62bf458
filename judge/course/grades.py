"""Turns attempts and adjustments into grades. It is pure: it reads no store and no clock.

`grade`, `serve`, the gradebooks and Gradescope all get their numbers from `standing_of`.
"""

import math
from collections.abc import Container, Iterable, Sequence

from judge.base.times import show_time
from judge.model import (
    MAX_SCORE,
    Adjustment,
    Assignment,
    Attempt,
    Change,
    Grade,
    Person,
    Problem,
    Standing,
    Verdict,
)
from judge.report.grades import describe_adjustment
from judge.values.display import counted

_DAY = 24 * 3600
_InForce = dict[tuple[Change, str], Adjustment]  # By the problem, or by "" for all of them.


def plain_assignment(problems: Sequence[Problem], deadline: float | None = None) -> Assignment:
    """For `--problem`: each is worth 100, and late work is only marked."""
    names = [problem.name for problem in problems]
    return Assignment("", ", ".join(names), dict.fromkeys(names, MAX_SCORE), deadline)


def standing_of(
    person: Person,
    assignment: Assignment,
    attempts: Sequence[Attempt],
    adjustments: Iterable[Adjustment] = (),
    outdated: Container[int] = (),
) -> Standing:
    """`attempts` are that person's, oldest first. Those in `outdated` are to be judged again."""
    own = (one for one in adjustments if one.person == person.key and one.undone is None)
    in_force = {(one.change, one.problem): one for one in own if one.is_about(assignment)}
    if extension := in_force.get((Change.EXTENSION, "")):
        due, closes = max(extension.value, assignment.due or 0), assignment.closes
        assignment = assignment._replace(due=due, closes=closes and max(closes, due))
    grades = tuple(
        _grade(
            assignment, name, [one for one in attempts if one.problem == name], in_force, outdated
        )
        for name in assignment.points
    )
    return Standing(person, assignment, grades, _total(assignment, grades), bool(extension))


def _total(assignment: Assignment, grades: Sequence[Grade]) -> float | None:
    """An excused problem counts as the student's average on the others."""
    owed = [grade for grade in grades if not grade.is_excused]
    possible = sum(assignment.points[grade.problem] for grade in owed)
    if not possible or any(grade.points is None for grade in owed):
        return None
    return round(sum(grade.points or 0 for grade in owed) * assignment.max_total / possible, 2)


def _grade(
    assignment: Assignment,
    problem: str,
    attempts: list[Attempt],
    in_force: _InForce,
    outdated: Container[int],
) -> Grade:
    graded = [_as_graded(assignment, one, one.score, in_force) for one in attempts]
    allowed = [one for one in graded if _counts(assignment, one)]
    correction, doubts = in_force.get((Change.SCORE, problem)), []
    if correction and attempts and attempts[-1].digest != correction.work:
        doubts.append("New work has arrived since the score was corrected.")
        allowed = [one for one in allowed if _is_before(one, correction)] or allowed
    candidates = allowed[-1:] if assignment.counts_last else allowed
    # Of equal points the earliest counts, which is the likeliest to be on time.
    grade = max(candidates, key=_rank, default=Grade(problem, None, 0, 0))
    notes = _notes_on_choice(assignment, grade, allowed, len(attempts))
    if correction:
        points = assignment.points[problem] * correction.value / MAX_SCORE
        corrected = grade.attempt and _as_graded(
            assignment, grade.attempt, correction.value, in_force
        )
        grade = corrected or grade._replace(score=correction.value, points=points)
    elif grade.score is not None and any(one.score is None for one in candidates):
        doubts.append("Another has not been judged.")
    if any(one.attempt and one.attempt.number in outdated for one in candidates):
        doubts.append("The problem has changed, and this has not been judged again yet.")
    if (Change.EXCUSE, problem) in in_force or (Change.EXCUSE, "") in in_force:
        grade, doubts = grade._replace(score=None, points=None, days_late=0, is_excused=True), []
    elif grade.days_late and assignment.percent_per_day:
        lost = min(grade.days_late * assignment.percent_per_day, 100)
        notes.append(f"It was {counted(grade.days_late, 'day')} late, which costs {lost:g}%.")
    elif grade.points is None and grade.score is not None:
        doubts.append("It was late, but the download does not say by how many days.")
    changes = [one for (_, name), one in in_force.items() if name in (problem, "")]
    notes += [describe_adjustment(one, assignment.zone) for one in changes]
    solved = any(one.attempt and one.attempt.verdict is Verdict.AC for one in candidates)
    return grade._replace(
        solved=solved, is_adjusted=bool(changes), notes=tuple(notes), doubts=tuple(doubts)
    )


def _as_graded(
    assignment: Assignment, attempt: Attempt, score: float | None, in_force: _InForce
) -> Grade:
    """As if it were the only attempt, and had this score."""
    days = days_late(assignment, attempt, (Change.EXTENSION, "") in in_force)
    if days is None and (told := in_force.get((Change.DAYS_LATE, ""))):
        days = int(told.value)
    if score is None or (days is None and score and assignment.percent_per_day):
        return Grade(attempt.problem, attempt, score, None, days)
    kept = max(1 - (days or 0) * assignment.percent_per_day / 100, 0)
    points = assignment.points[attempt.problem] * score / MAX_SCORE * kept
    return Grade(attempt.problem, attempt, score, points, days)


def days_late(assignment: Assignment, attempt: Attempt, is_extended: bool) -> int | None:
    """The days begun since it was due, or None if it is only known to be late."""
    due = assignment.due
    if assignment.name and due is not None and attempt.received is not None:
        return max(math.ceil((attempt.received - due) / _DAY), 0)
    # Work cannot have been handed in after the judge first saw it.
    latest = attempt.received or attempt.first_seen or math.inf
    return 0 if not attempt.late or (is_extended and latest <= (due or 0)) else None


def _counts(assignment: Assignment, grade: Grade) -> bool:
    received = (grade.attempt and grade.attempt.received) or 0
    return received <= (assignment.closes or math.inf) and (
        assignment.counts_late or not grade.is_late
    )


def _is_before(grade: Grade, adjustment: Adjustment) -> bool:
    return ((grade.attempt and grade.attempt.first_seen) or 0) <= adjustment.made


def _rank(grade: Grade) -> tuple[float, float]:
    return -1 if grade.points is None else grade.points, -1 if grade.score is None else grade.score


def _notes_on_choice(
    assignment: Assignment, chosen: Grade, allowed: list[Grade], handed_in: int
) -> list[str]:
    notes = [f"Submission {allowed.index(chosen) + 1} of {len(allowed)}."] if allowed[1:] else []
    if assignment.counts_late and assignment.closes and handed_in > len(allowed):
        closed = show_time(assignment.closes, assignment.zone)
        notes.append(f"Work from after the closing time, {closed}, does not count.")
    elif not allowed:
        notes.append(f"Nothing was handed in{' on time' if handed_in else ''}.")
    return notes
