"""What the routes share, and who is asking."""

from typing import NamedTuple, cast

from flask import abort, current_app, g

from judge.problem.model import Problem
from judge.store.ledger import Entry
from judge.web.office import Office
from judge.web.roster import Links, Person

_MAX_ROW = 1 << 62


class Site(NamedTuple):
    office: Office
    links: Links | None  # None when it serves one person, on loopback.
    url: str
    hosts: frozenset[str] | None  # The names that it answers to. None for any.


def site() -> Site:
    return cast(Site, current_app.extensions["judge"])


def visitor() -> Person:
    return cast(Person, g.person)


def staff_links() -> Links:
    links = site().links
    if links is None or not visitor().is_staff:
        abort(403, "This is for staff.")
    return links


def problem_named(name: str) -> Problem:
    return site().office.problems.get(name) or abort(404, "There is no such problem.")


def own_entry(number: int) -> Entry:
    """Someone else's is not told apart from one that does not exist."""
    entry = site().office.ledger.entry(number) if number < _MAX_ROW else None
    if entry is None or entry.received is None or entry.handin.person != visitor().key:
        abort(404, "You have no such submission.")
    return entry


def own_history(problem: str | None = None) -> list[Entry]:
    entries = site().office.ledger.history(visitor().key)
    return [entry for entry in entries if problem in (None, entry.handin.problem)]


def best_scores() -> dict[str, float]:
    best: dict[str, float] = {}
    for entry in own_history():
        if entry.score is not None:
            best[entry.handin.problem] = max(entry.score, best.get(entry.handin.problem, 0))
    return best


def solved() -> set[str]:
    return {entry.handin.problem for entry in own_history() if entry.verdict == "AC"}
