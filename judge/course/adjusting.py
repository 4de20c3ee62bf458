"""Checks and records what staff change for one student, for the commands and the web alike."""

import math
import time
from collections.abc import Sequence

from judge.base.errors import InputError
from judge.model import MAX_SCORE, Adjustment, Assignment, Change, Person
from judge.problem.schema import suggestion
from judge.store.result_store import ResultStore
from judge.store.term import TermStore
from judge.uploads.names import name_words

MAX_REASON = 2000
_MOST = {Change.SCORE: MAX_SCORE, Change.DAYS_LATE: 1000}


def find_student(people: Sequence[Person], wanted: str) -> Person:
    """By their id, or else by their name. Raises InputError unless that is one person."""
    found = [one for one in people if one.id and one.id.casefold() == wanted.strip().casefold()]
    found = found or [one for one in people if one.name == wanted]
    found = found or [one for one in people if name_words(one.name) == name_words(wanted)]
    if len(found) > 1:
        raise InputError(
            f"`{wanted}` could be {' or '.join(one.label for one in found)}: give the id"
        )
    if not found:
        advice = suggestion(wanted, [text for one in people for text in one[:2] if text])
        advice = advice if advice.startswith("did") else "give an id or a name from grades.csv"
        raise InputError(f"no student is called `{wanted}`: {advice}")
    return found[0]


def record(store: ResultStore, assignment: Assignment, wanted: Adjustment) -> Adjustment:
    """It takes the place of any earlier one of its kind. Raises InputError for a bad value."""
    change, value = wanted.change, wanted.value
    if not 0 <= value <= _MOST.get(change, math.inf) or (change is Change.DAYS_LATE and value % 1):
        raise InputError(f"the {change} must be from 0 to {_MOST.get(change)}, not {value:g}")
    if change is Change.EXTENSION and value <= (assignment.due or 0):
        raise InputError(f"an extension must end after {assignment.title} is due")
    if change is Change.SCORE and not wanted.problem:
        raise InputError("a corrected score is for one problem: say which")
    if len(wanted.why) > MAX_REASON:
        raise InputError(f"the reason is over the limit of {MAX_REASON:,} characters")
    attempts = [*store.downloads(wanted.person), *store.history(wanted.person)]
    digests = ["", *(one.digest for one in attempts if one.problem == wanted.problem)]
    whole = wanted._replace(assignment=assignment.name, made=time.time(), work=digests[-1])
    TermStore(store).add(whole)
    return whole
