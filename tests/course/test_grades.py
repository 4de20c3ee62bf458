"""The one function from attempts and adjustments to a grade."""

import pytest

from judge.course.grades import standing_of
from judge.model import Adjustment, Assignment, Attempt, Change, Person, Verdict

STUDENT, DUE, HOUR = Person("Student", "1"), 1_800_000_000, 3600
HW = Assignment("hw", "Homework", {"a": 30, "b": 10}, DUE, percent_per_day=10, zone="+0000")


def attempt(score, hours=-1, problem="a", **fields):
    verdict, when = {100: Verdict.AC, None: None}.get(score, Verdict.WA), DUE + hours * HOUR
    facts = {"received": when, "first_seen": when, "number": hours, "digest": str(hours)} | fields
    return Attempt(STUDENT, problem, verdict=verdict, score=score, **facts)


def change(kind, value=0, problem="", **fields):
    made = Adjustment(kind, STUDENT.key, "hw", problem, value, "a reason", "Teacher", DUE)
    return made._replace(**fields)


def total(attempts, *changes, **rules):
    return standing_of(STUDENT, HW._replace(**rules), attempts, changes).total


@pytest.mark.parametrize(("hours", "points"), [(0, 30), (0.001, 27), (24, 27), (25, 24), (999, 0)])
def test_each_day_begun_costs_its_share_of_the_points_earned(hours, points):
    assert total([attempt(100, hours)]) == points


def test_the_best_attempt_is_the_one_with_the_most_points_after_lateness():
    attempts = [attempt(90), attempt(100, 30), attempt(50, 31)]
    assert total(attempts) == 27
    assert total(attempts, counts_last=True) == 12
    assert total(attempts, counts_last=True, counts_late=False) == 27
    assert total(attempts, counts_last=True, closes=DUE + 30 * HOUR) == 24


def test_an_extension_moves_the_due_and_closing_times_until_it_is_undone():
    extension, late = change(Change.EXTENSION, DUE + 48 * HOUR), [attempt(100, 40)]
    assert total(late, extension, closes=DUE + HOUR) == 30
    assert total([attempt(100, 49)], extension) == 27
    assert total(late, extension._replace(undone=DUE)) == 24
    assert total(late, extension._replace(assignment="other")) == 24
    assert total(late, extension._replace(person="id 2")) == 24


def test_work_that_is_only_marked_late_has_no_total_until_someone_says_how_late():
    marked = [attempt(100, 5, received=None, late=True)]
    assert total(marked) is None
    assert total(marked, change(Change.DAYS_LATE, 2)) == 24
    assert total(marked, change(Change.EXTENSION, DUE + HOUR)) is None
    assert total(marked, change(Change.EXTENSION, DUE + 6 * HOUR)) == 30
    assert total(marked, percent_per_day=0) == 30


def test_a_corrected_score_stands_and_is_flagged_when_new_work_arrives():
    correction = change(Change.SCORE, 80, "a", work="-1")
    for attempts, doubts in ([attempt(50)], 0), ([attempt(50), attempt(100, 2)], 1):
        grade = standing_of(STUDENT, HW, attempts, [correction]).grades[0]
        assert grade.points == 24
        assert len(grade.doubts) == doubts
        assert (
            "Score corrected to 80 by Teacher on 2027-01-15 08:00+00:00: a reason." in grade.notes
        )
    assert total([], change(Change.SCORE, 50, "b")) == 5


def test_an_excused_problem_counts_as_the_average_of_the_others():
    assert total([attempt(50)], change(Change.EXCUSE, problem="b")) == 20
    assert standing_of(STUDENT, HW, [attempt(50)], [change(Change.EXCUSE)]).is_excused


def test_no_work_and_unjudged_work_are_states_of_their_own():
    standing = standing_of(STUDENT, HW, [attempt(None)])
    assert [grade.state for grade in standing.grades] == ["waiting", "not submitted"]
    assert [grade.score for grade in standing.grades] == [None, 0]
    assert standing.total is None


def test_a_grade_that_could_still_change_is_marked_for_staff():
    def doubts(*scores, outdated=()):
        attempts = [attempt(score, at - 9) for at, score in enumerate(scores)]
        return standing_of(STUDENT, HW, attempts, (), outdated).grades[0].doubts

    assert not doubts(50, 25)
    assert doubts(50, None)
    assert doubts(50, 25, outdated={-8})
