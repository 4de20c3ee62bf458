"""An assignment, what staff have changed for single students, and the grades that result."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from judge.model.attempt import Attempt, FullAttempt, Person
from judge.model.result import Verdict

NOT_SUBMITTED, WAITING, EXCUSED = "not submitted", "waiting", "excused"


class Assignment(NamedTuple):
    """Problems with their points, and the rules for which work counts. Times are Unix seconds."""

    name: str  # Its file's stem. It is empty for problems that were named with `--problem`.
    title: str
    points: Mapping[str, float]  # By the problem's name.
    due: float | None = None
    opens: float | None = None
    closes: float | None = None
    percent_per_day: float = 0
    counts_last: bool = False  # Otherwise the best attempt counts.
    counts_late: bool = True
    zone: str = ""  # For showing times, and for reading those that state no zone.

    @property
    def max_total(self) -> float:
        return sum(self.points.values())


class Change(StrEnum):
    """What an adjustment does."""

    SCORE = "score"
    EXCUSE = "excuse"
    EXTENSION = "extension"
    DAYS_LATE = "days late"


class Adjustment(NamedTuple):
    """A change that staff made for one student. Undoing it keeps the record."""

    change: Change
    person: str  # Their key.
    assignment: str
    problem: str  # Empty if it is about the whole assignment.
    value: float  # The score, the new due time, or the number of days.
    why: str
    made_by: str
    made: float
    work: str = ""  # The digest of their latest code at the time.
    undone_by: str = ""
    undone: float | None = None
    number: int = 0

    def is_about(self, assignment: Assignment) -> bool:
        is_of_a_problem = self.problem in assignment.points
        return is_of_a_problem if self.problem else self.assignment == assignment.name


class Grade(NamedTuple):
    """What one student has earned on one problem."""

    problem: str
    attempt: Attempt | None  # The one that counts.
    score: float | None  # Out of 100, after any correction. None if it is not known.
    points: float | None  # After lateness too.
    days_late: int | None = 0  # None if it was late, but nobody has said by how much.
    is_excused: bool = False
    solved: bool = False
    is_adjusted: bool = False
    notes: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()  # For staff to check.

    @property
    def state(self) -> Verdict | str:
        if self.is_excused:
            return EXCUSED
        return (self.attempt.verdict or WAITING) if self.attempt else NOT_SUBMITTED

    @property
    def is_late(self) -> bool:
        return self.days_late != 0


class Standing(NamedTuple):
    """One student's grades on one assignment."""

    person: Person
    assignment: Assignment  # With their own due and closing times.
    grades: tuple[Grade, ...]
    total: float | None  # None if a grade is not known, or if they are excused from it all.
    is_extended: bool = False

    @property
    def is_excused(self) -> bool:
        return all(grade.is_excused for grade in self.grades)


class StudentWork(NamedTuple):
    """A standing, with the code and the result behind each of its grades."""

    standing: Standing
    attempts: tuple[FullAttempt | None, ...]


class SimilarPair(NamedTuple):
    """Two answers to one problem that share what few others do. It is evidence, and no verdict."""

    problem: str
    first: Person
    second: Person
    similarity: float  # From 0 to 1.
    is_identical: bool
    # For the first few pairs: each one's lines, and whether each line is shared.
    evidence: tuple[list[tuple[str, bool]], ...] = ()
