"""Decides which attempts count. Everything here is pure: it reads no store and no clock."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from judge.model import Attempt, Person, Verdict


class Counting(NamedTuple):
    """The rule for which of a student's attempts counts."""

    last: bool = False  # Otherwise the best.
    on_time: bool = False  # Whether late work is left out.


class Grade(NamedTuple):
    """What one student has earned on one problem."""

    attempt: Attempt | None  # The one that counts, with remarks on how it was chosen.
    why_none: str = ""
    solved: bool = False

    @property
    def score(self) -> float | None:
        return self.attempt.score if self.attempt else None


def grade_of(attempts: Sequence[Attempt], rule: Counting, outdated: Container[int] = ()) -> Grade:
    """`attempts` are oldest first. Those in `outdated` were judged before the problem changed."""
    allowed = [attempt for attempt in attempts if not (rule.on_time and attempt.late)]
    if not allowed:
        return Grade(None, f"Nothing was handed in{' on time' if attempts else ''}.")
    candidates = allowed[-1:] if rule.last else allowed
    # Of equal scores the earliest counts, which is the likeliest to be on time.
    chosen = max(candidates, key=lambda attempt: -1 if attempt.score is None else attempt.score)
    if len(allowed) > 1:
        place = f"Submission {allowed.index(chosen) + 1} of {len(allowed)}."
        chosen = chosen._replace(remarks=(*chosen.remarks, place))
    if chosen.score is not None and any(attempt.score is None for attempt in candidates):
        chosen = chosen.to_check("Another has not been judged.")
    if any(attempt.number in outdated for attempt in candidates):
        chosen = chosen.to_check("The problem has changed, and this has not been judged again yet.")
    return Grade(chosen, solved=any(attempt.verdict is Verdict.AC for attempt in candidates))


def class_grades(
    roster: Iterable[Person],
    problems: Sequence[str],
    history: Iterable[Attempt],
    rule: Counting,
    outdated: Container[int],
) -> dict[Person, dict[str, Grade]]:
    """Each student's grade on each problem that any student has tried."""
    people = {person.key: person for person in roster}
    tried: dict[str, dict[str, list[Attempt]]] = {}
    for attempt in history:
        person = attempt.person  # Their id may have been changed in the roster since.
        stranger = Person(f"{person.name} (not on the roster)", person.id)
        if not people.setdefault(person.key, stranger).is_staff:
            tried.setdefault(attempt.problem, {}).setdefault(person.key, []).append(attempt)
    names = [name for name in problems if name in tried] or problems[:1]
    return {
        person: {name: grade_of(tried.get(name, {}).get(key, []), rule, outdated) for name in names}
        for key, person in people.items()
        if not person.is_staff
    }
