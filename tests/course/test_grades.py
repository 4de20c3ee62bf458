import pytest

from judge.course.grades import Counting, class_grades, grade_of
from judge.model import Attempt, Person, Verdict

STUDENT, TEACHER = Person("Student", "1"), Person("Teacher", "t", is_staff=True)


def attempts(*scores, late_from=99, person=STUDENT, problem="a"):
    verdicts = {100: Verdict.AC, None: None}
    return [
        Attempt(person, problem, at >= late_from, number=at)._replace(
            verdict=verdicts.get(score, Verdict.WA), score=score
        )
        for at, score in enumerate(scores)
    ]


@pytest.mark.parametrize(
    ("rule", "number"),
    [
        (Counting(), 3),
        (Counting(last=True), 4),
        (Counting(on_time=True), 0),
        (Counting(True, True), 2),
    ],
)
def test_the_rule_decides_which_attempt_counts(rule, number):
    assert grade_of(attempts(50, 50, 25, 100, 0, late_from=3), rule).attempt.number == number


def test_no_work_and_late_work_are_told_apart():
    rule = Counting(on_time=True)
    assert grade_of([], rule).why_none == "Nothing was handed in."
    assert grade_of(attempts(100, late_from=0), rule).why_none == "Nothing was handed in on time."


def test_a_grade_that_could_still_change_is_marked_for_staff():
    assert not grade_of(attempts(50, 25), Counting()).attempt.needs_check
    assert grade_of(attempts(50, None), Counting()).attempt.needs_check
    assert grade_of(attempts(50, 25), Counting(), outdated={1}).attempt.needs_check
    assert not grade_of(attempts(50, 25), Counting(last=True), outdated={0}).attempt.needs_check


def test_a_class_has_its_students_and_the_problems_that_they_tried():
    history = [
        *attempts(100, person=TEACHER, problem="b"),
        *attempts(25, person=Person("Gone", "9")),
    ]
    table = class_grades([STUDENT, TEACHER], ["a", "b"], history, Counting(), ())
    scores = {
        who.name: {name: one.score for name, one in row.items()} for who, row in table.items()
    }
    assert scores == {"Student": {"a": None}, "Gone (not on the roster)": {"a": 25}}
