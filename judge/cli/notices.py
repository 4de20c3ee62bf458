"""What staff are told before a class is judged."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from itertools import permutations

from judge.base.errors import InputError
from judge.course.roster import Roster, read_roster
from judge.model import Assignment, Problem, Standing
from judge.problem.catalog import hiding_note
from judge.report.style import harmless
from judge.store.term import TermStore


def tell_of_known_seed(seed: int, options: Namespace) -> None:
    if seed == 0 and options.seed is None:
        _tell(
            f"{options.out} keeps seed 0, whose cases anyone with the problem's files can draw. "
            "For secret ones, use a new folder, or give a long --seed once."
        )


def tell_of_hidden_problems(problems: Sequence[Problem]) -> list[str]:
    notes = list(filter(None, map(hiding_note, problems)))
    for note in notes:
        _tell(note)
    return notes


def _tell(message: str) -> None:
    print(harmless(message), file=sys.stderr, flush=True)


def told_roster(path: str) -> Roster:
    if (roster := read_roster(path)).notice:
        _tell(roster.notice)
    return roster


def keep_assignments(term: TermStore, assignments: Sequence[Assignment], *, alone: bool) -> None:
    """Stores them, and says if that changes grades. `alone` ones may reuse a stored one's
    problem."""
    stored = term.assignments()
    every = ({} if alone else stored) | {one.name: one for one in assignments}
    for first, second in permutations(every.values(), 2):
        shared = first.points.keys() & second.points.keys()
        if shared and first in assignments and (alone or (first.name and second.name)):
            raise InputError(
                f"{min(shared)} is in both {first.name or '--problem'} and "
                f"{second.name or '--problem'}, "
                "and work on it could count for either. Give each its own --out, or its "
                "own problems"
            )
    for assignment in assignments:
        earlier = stored.get(assignment.name, assignment)
        changed = [
            key for key, value in assignment._asdict().items() if value != getattr(earlier, key)
        ]
        if changed and assignment.name:
            _tell(
                f"{assignment.name} has changed its {' and '.join(changed)}. That also "
                "holds for earlier work."
            )
        term.keep_assignment(assignment)


def how_late(standings: Sequence[Standing], out: str) -> str:
    """The question to ask, if any work is only known to be late."""
    names = [
        one.person.label
        for one in standings
        if any(grade.points is None and grade.score is not None for grade in one.grades)
    ]
    question = (
        f"How many days late is the work of {', '.join(names)}? The download says only that it "
        "was late, so they have no total yet. Run `judge grade` with `--days-late N` for all of "
        f"them, or `judge adjust {out} STUDENT --days-late N --why TEXT` for each. Give 0 for "
        "work that came within an extension."
    )
    return question if names else ""
