"""The assignments that a server offers, and where each student stands in them."""

import time
from collections.abc import Iterator, Sequence

from judge.course.grades import days_late, standing_of
from judge.model import Assignment, Attempt, Person, Standing
from judge.store.term import TermStore
from judge.web.service import SubmissionService


class Course:
    """It reads the database for each answer, so a command's adjustment shows at once."""

    def __init__(self, service: SubmissionService, assignments: Sequence[Assignment]) -> None:
        self._service, self._store, self.assignments = service, service.store, assignments
        self.term = TermStore(service.store)

    def open_to(self, person: Person) -> list[Assignment]:
        now = time.time()
        return [one for one in self.assignments if person.is_staff or (one.opens or 0) <= now]

    def standings_of(self, person: Person) -> list[Standing]:
        history, adjustments = self._store.history(person.key), self.term.adjustments(person.key)
        return [standing_of(person, one, history, adjustments) for one in self.open_to(person)]

    def own_rules(self, person: Person, problem: str) -> Standing:
        """Their times for the assignment that holds the problem. It has no grades."""
        assignment = next(one for one in self.assignments if problem in one.points)
        return standing_of(person, assignment, [], self.term.adjustments(person.key))

    def history_of(self, person: Person) -> list[Attempt]:
        return self.with_lateness(person, self._store.history(person.key))

    def with_lateness(self, person: Person, history: list[Attempt]) -> list[Attempt]:
        """Each is marked late or not as the rules now stand."""
        problems = {attempt.problem for attempt in history} & self._service.problems.keys()
        rules = {problem: self.own_rules(person, problem) for problem in problems}
        return [
            one._replace(late=days_late(own.assignment, one, own.is_extended) != 0)
            if (own := rules.get(one.problem))
            else one
            for one in history
        ]

    def as_reported(self, assignment: Assignment, students: Sequence[Person]) -> Assignment:
        """Without an assignment's file, only the problems that some student has tried count."""
        if assignment.name:
            return assignment
        keys = {person.key for person in students}
        tried = {one.problem for one in self._store.history() if one.person.key in keys}
        tried |= {one.problem for one in self.term.adjustments() if one.undone is None}
        names = [name for name in assignment.points if name in tried] or [*assignment.points][:1]
        return assignment._replace(points={name: assignment.points[name] for name in names})

    def class_standings(
        self, assignment: Assignment, students: Sequence[Person]
    ) -> Iterator[Standing]:
        adjustments = self.term.adjustments()
        for person in students:
            history = [
                one for one in self._store.history(person.key) if one.problem in assignment.points
            ]
            outdated = {attempt.number for attempt in history if self._service.is_outdated(attempt)}
            yield standing_of(person, assignment, history, adjustments, outdated)
