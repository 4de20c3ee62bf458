"""What `judge adjust` and `judge extend` have in common."""

import getpass
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Container

from judge.base.errors import InputError
from judge.cli.notices import how_late
from judge.course.adjusting import find_student, record
from judge.course.outputs import Reports
from judge.model import Adjustment, Assignment, Change, Person
from judge.problem.schema import suggestion
from judge.report.grades import describe_adjustment
from judge.report.style import harmless, style_for
from judge.store.connection import FILENAME, connect, sole_use
from judge.store.result_store import ResultStore
from judge.store.term import TermStore

Wish = Callable[[Assignment], tuple[Change, float]]  # The assignment says what a time's zone is.


def add_common_options(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="the --out of judge grade or judge serve")
    parser.add_argument("student", metavar="STUDENT", help="an id or a name")
    parser.add_argument("--assignment", metavar="A", help="which one, if the folder has several")
    parser.add_argument(
        "--why", metavar="TEXT", default="", help="the reason, which the student sees"
    )
    parser.add_argument("--by", metavar="NAME", help="who decided (default: your user name)")


def carry_out(
    options: Namespace, problem: str, wish: Wish | None, undoes: Container[Change]
) -> int:
    """Without a `wish`, it undoes the latest adjustment of one of those kinds."""
    folder, style, by = options.folder, style_for(sys.stdout), options.by or getpass.getuser()
    if not os.path.isfile(os.path.join(folder, FILENAME)):
        raise InputError(f"{folder}: there are no results here: name the --out of grade or serve")
    with connect(folder, durable=True) as connection:
        store = ResultStore(connection)
        person = find_student(store.people(), options.student)
        assignment = _assignment(store, options.assignment, problem)
        if wish:
            change, value = wish(assignment)
            wanted = Adjustment(change, person.key, "", problem, value, options.why, by, 0)
            said = describe_adjustment(record(store, assignment, wanted), assignment.zone)
        else:
            said = _undo(TermStore(store), person, assignment, problem, undoes, by)
        print(style(f"{person.label}, {problem or assignment.title}: {said}"))
        _renew_reports(folder, store, assignment)
    return 0


def _assignment(store: ResultStore, named: str | None, problem: str) -> Assignment:
    stored = TermStore(store).assignments()
    # Version 0.1.1 kept no assignments, but its folders have problems.
    tried = [name for (name,) in store.rows("SELECT DISTINCT problem FROM attempts")]
    plain = stored.pop("", Assignment("", "all problems", {}))
    plain = plain._replace(points=dict.fromkeys(tried, 100) | dict(plain.points))
    if named:
        name = named if named in stored else os.path.splitext(os.path.basename(named))[0]
        if name not in stored:
            raise InputError(f"{named}: this folder has not used it: {suggestion(name, stored)}")
        choices = [stored[name]]
    else:
        choices = [*stored.values(), *[plain] * (bool(problem) or not stored)]
    found = [one for one in choices if not problem or problem in one.points]
    if not found:
        names = (name for one in choices for name in one.points)
        raise InputError(
            f"there is no problem `{problem}` here: {suggestion(problem, dict.fromkeys(names))}"
        )
    if found[1:] and not problem:
        raise InputError(f"choose one of {', '.join(stored)} with --assignment")
    return found[0]


def _undo(
    term: TermStore,
    person: Person,
    assignment: Assignment,
    problem: str,
    changes: Container[Change],
    by: str,
) -> str:
    for one in reversed(term.adjustments(person.key)):
        is_meant = one.problem == problem and one.change in changes and one.is_about(assignment)
        if is_meant and one.undone is None:
            term.undo(one.number, by)
            return f"This is undone: {describe_adjustment(one, assignment.zone)}"
    raise InputError(f"{person.label} has nothing to undo on {problem or assignment.title}")


def _renew_reports(folder: str, store: ResultStore, assignment: Assignment) -> None:
    """A server reads adjustments for each page, so only `judge grade` has files to renew."""
    last = TermStore(store).last_report()
    if not last or last.assignment.points.keys().isdisjoint(assignment.points):
        return

    def taken() -> None:
        raise BlockingIOError

    try:
        with sole_use(folder, taken):
            reports = Reports.renewed(folder, store)
        print("The grades, the report and the feedback are up to date.")
        if question := how_late(reports.standings if reports else [], folder):
            print(harmless(question))
    except BlockingIOError:
        print("Another judge is using the folder, so run `judge grade` again to renew its reports.")
    if os.path.exists(os.path.join(folder, "gradebook.csv")):
        print("To renew gradebook.csv, run `judge grade` again with --gradebook.")
