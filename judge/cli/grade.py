"""`judge grade`"""

import getpass
import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from judge.base.errors import InputError, JudgeError
from judge.cli.assignments import assignment_of
from judge.cli.grade_summary import by_reason, fill_gradebook, listing, most_alike, summary
from judge.cli.notices import (
    how_late,
    keep_assignments,
    tell_of_hidden_problems,
    tell_of_known_seed,
    told_roster,
)
from judge.cli.options import PROBLEM_HELP, add_jobs, add_seed, positive
from judge.course.adjusting import record
from judge.course.class_run import ClassRun, Plan
from judge.course.enrolment import match_roster
from judge.course.gradebook.fill import Gradebook
from judge.course.outputs import Reports
from judge.course.similarity import ClassSimilarity
from judge.model import Adjustment, Assignment, Change, Problem, SimilarPair, Standing
from judge.report.style import Style, style_for
from judge.store.connection import DamagedError, connect, sole_use
from judge.store.result_store import ResultStore
from judge.store.term import TermStore
from judge.uploads.collect import Layout, Upload, collect_uploads
from judge.uploads.names import name_pattern
from judge.values.display import counted
from judge.workers.cores import default_jobs


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", metavar="SOURCE", nargs="+", help="files, folders, or a course platform's zip")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--assignment", metavar="A", help="an assignment's YAML file")
    what.add_argument(
        "--problem", metavar="P", action="append", help=f"{PROBLEM_HELP}; may be repeated"
    )
    add("--out", metavar="DIR", required=True, help="where the results and reports go")
    add("--roster", metavar="CSV", help="the students who count, and their names, ids and logins")
    add(
        "--days-late",
        metavar="N",
        type=int,
        help="say how late the work was that the download only marks as late",
    )
    add_jobs(parser)
    add_seed(parser)
    add("--each", choices=("student", "class"), help="what each folder or zip that you name holds")
    add("--names", metavar="FORM", type=_names, help="how files are named, as '{student}_*_{file}'")
    add("--gradebook", metavar="CSV", help="a Canvas or Moodle export to fill in")
    add("--column", metavar="NAME", help="the gradebook's column, if it has several")
    add("--points", type=positive(float), help="what that column is out of, if it does not say")
    add("--groups", metavar="CSV", help="who is in which group, if the gradebook does not say")
    add("--cluster", metavar="ADDRESS", help="judge on the workers of this Dask scheduler")


def _names(text: str) -> re.Pattern[str]:
    try:
        return name_pattern(text)
    except ValueError as error:
        raise ArgumentTypeError(f"`{text}` is not a form of name: {error}") from None


def main(options: Namespace) -> int:
    style, out = style_for(sys.stdout), options.out
    assignment, problems = assignment_of(options.assignment, options.problem, options.sources)
    # Without an assignment, only the latest attempt in a download is judged.
    assignment = assignment._replace(counts_last=assignment.counts_last or not assignment.name)
    notices = tell_of_hidden_problems(problems)
    if options.no_sandbox and not options.cluster:
        notices.append("Not sandboxed: this code ran unconfined, and could have read the answers.")
    book = _gradebook(options, assignment, problems)
    uploads, left_out = _uploads(options, problems)
    if book:
        book.match([upload for upload in uploads if upload.parts], options.groups)
    waiting = style(f"Waiting for another judge that is using {out}.")
    with sole_use(out, lambda: print(waiting, file=sys.stderr)), connect(out) as connection:
        store = ResultStore(connection)
        seed, jobs = store.keep_seed(options.seed), options.jobs or default_jobs()
        tell_of_known_seed(seed, options)
        keep_assignments(TermStore(store), [assignment], alone=False)
        store.save_people(upload.person for upload in uploads)
        if options.days_late is not None:
            _record_days_late(store, assignment, uploads, options.days_late)
        notices += [f"{heading}: {', '.join(names)}." for heading, names in left_out[1:] if names]
        plan = Plan(assignment, problems, seed, jobs, options.cluster)
        run, reports, pairs = _judge(plan, store, uploads, out)
        reports.finish(run.suite_ids, notices, pairs)
        standings = reports.standings
        lines = summary(standings, run, style)
        lines += listing("To check", by_reason(reports.to_check), style)
        lines += [line for heading, names in left_out for line in listing(heading, names, style)]
        lines += most_alike(pairs, out, style) + _what_is_kept(store, standings, out, book, style)
        if book:
            _match_again(book, uploads, standings, options.groups)
            lines += fill_gradebook(book, standings, out, style)
        lines += ["", style(f"Open {os.path.join(out, 'report.html')}", "bold")]
        print("\n".join(lines), flush=True)
        store.mark_reported([g.attempt for one in standings for g in one.grades if g.attempt])
        if store.found_damage:
            raise DamagedError
    if run.failures:
        count = counted(len(run.failures), "submission")
        raise JudgeError(f"{count} could not be judged. The first reason: {run.failures[0]}")
    if question := how_late(standings, out):
        raise InputError(question)
    return 0


def _gradebook(
    options: Namespace, assignment: Assignment, problems: list[Problem]
) -> Gradebook | None:
    if options.groups and not options.gradebook:
        raise InputError("judge grade: --groups is for filling in a gradebook, so add --gradebook")
    titles = [name for problem in problems for name in (problem.name, problem.title)]
    titles = [assignment.name, assignment.title] if assignment.name else titles
    return (
        Gradebook(options.gradebook, options.column, options.points, titles)
        if options.gradebook
        else None
    )


def _uploads(
    options: Namespace, problems: list[Problem]
) -> tuple[list[Upload], list[tuple[str, list[str]]]]:
    """Also what was left out, under headings."""
    if os.path.realpath(options.out) in map(os.path.realpath, options.sources):
        raise InputError(f"{options.out}: --out must be another folder than the submissions'")
    own = [options.out, "problems", *(problem.folder for problem in problems)]
    functions, layout = [one.main_name for one in problems], Layout(options.each, options.names)
    uploads, ignored = collect_uploads(options.sources, functions, own, layout)
    strangers: list[str] = []
    if options.roster:
        uploads, strangers = match_roster(uploads, told_roster(options.roster))
        if not any(upload.parts for upload in uploads):
            examples = ", ".join(strangers[:3])
            raise InputError(
                f"{options.roster}: none of the work is by anyone here. It is by {examples}"
            )
    return uploads, [
        ("Not anyone's work, so left out", ignored),
        ("Not by a student on the roster, so left out", strangers),
    ]


def _judge(
    plan: Plan, store: ResultStore, uploads: list[Upload], out: str
) -> tuple[ClassRun, Reports, list[SimilarPair]]:
    reports = Reports(out, store, plan.assignment, [upload.person for upload in uploads])
    similarity = ClassSimilarity(plan.problems)
    try:
        with _progress_bar(sum(bool(one.parts) for one in uploads) * len(plan.problems)) as advance:
            run = ClassRun(
                plan, store, advance, lambda one: similarity.add(reports.add(one, run.suite_ids))
            )
            run.run(uploads)
    except KeyboardInterrupt:
        print("Stopped. Run the same command to go on from here.", file=sys.stderr)
        raise
    return run, reports, similarity.pairs()


def _record_days_late(
    store: ResultStore, assignment: Assignment, uploads: list[Upload], days: int
) -> None:
    """For those who have no such record yet."""
    in_force = (one for one in TermStore(store).adjustments() if one.undone is None)
    told = {
        one.person
        for one in in_force
        if one.change is Change.DAYS_LATE and one.is_about(assignment)
    }
    for key in (upload.key for upload in uploads if upload.late and upload.key not in told):
        record(
            store,
            assignment,
            Adjustment(Change.DAYS_LATE, key, "", "", days, "", getpass.getuser(), 0),
        )


def _what_is_kept(
    store: ResultStore, standings: list[Standing], out: str, book: object, style: Style
) -> list[str]:
    shown = {(one.person.key, grade.problem) for one in standings for grade in one.grades}
    others = len(store.downloaded_pairs() - shown)
    kept = [f"{counted(others, 'stored result')} for other students or problems"] * bool(others)
    stale = [
        path for path in [os.path.join(out, "gradebook.csv")] if not book and os.path.exists(path)
    ]
    return [
        *listing("Kept, but not in these reports", kept, style),
        *listing("From an earlier run: add --gradebook to renew it", stale, style),
    ]


def _match_again(
    book: Gradebook, uploads: list[Upload], standings: list[Standing], groups: str | None
) -> None:
    """With those who are not in this download, but have earlier work or an adjustment."""
    graded = {one.person.key for one in standings if one.total != 0}
    if any(not one.parts and one.key in graded for one in uploads):
        book.match([one for one in uploads if one.parts or one.key in graded], groups)


@contextmanager
def _progress_bar(total: int) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from tqdm import tqdm  # Slow to import.

    layout = "{bar:30} {n:,}/{total:,}  {remaining} left"
    with tqdm(total=total, leave=False, ascii="░█", bar_format=layout, ncols=70, nrows=2) as bar:
        yield bar.update
