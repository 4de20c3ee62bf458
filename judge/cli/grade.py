"""`judge grade`"""

import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from judge.base.errors import InputError, JudgeError
from judge.base.files import write_whole
from judge.cli.notices import tell_of_hidden_problems, tell_of_known_seed
from judge.cli.options import PROBLEM_HELP, add_jobs, add_seed, positive
from judge.course.class_run import ClassRun, Plan
from judge.course.gradebook.fill import Gradebook
from judge.course.outputs import Reports
from judge.model import MAX_SCORE, Attempt, total_score
from judge.problem.catalog import find_problems
from judge.report.style import Style, style_for
from judge.store.connection import DamagedError, connect, sole_use
from judge.store.result_store import ResultStore
from judge.uploads.collect import Layout, collect_uploads
from judge.uploads.names import name_pattern
from judge.values.display import counted
from judge.workers.cores import default_jobs

_PERHAPS_GROUPS = (
    "Named unlike the student whose id they have. If these are groups, only that member has the "
    "grade so far. Export the group set from Canvas, and add it with --groups"
)


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", metavar="SOURCE", nargs="+", help="files, folders, or a course platform's zip")
    summary = f"{PROBLEM_HELP}; may be repeated"
    add("--problem", metavar="P", action="append", required=True, help=summary)
    add("--out", metavar="DIR", required=True, help="where the results and reports go")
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
    problems = find_problems(options.problem, options.sources)
    notices = tell_of_hidden_problems(problems)
    if options.groups and not options.gradebook:
        raise InputError("judge grade: --groups is for filling in a gradebook, so add --gradebook")
    if os.path.realpath(out) in map(os.path.realpath, options.sources):
        raise InputError(f"{out}: --out must be another folder than the submissions'")
    titles = [name for problem in problems for name in (problem.name, problem.title)]
    export = options.gradebook
    book = export and Gradebook(export, options.column, options.points, titles)
    own = [out, "problems", *(problem.folder for problem in problems)]
    functions, layout = [one.main_name for one in problems], Layout(options.each, options.names)
    uploads, ignored = collect_uploads(options.sources, functions, own, layout)
    if book:
        book.match(uploads, options.groups)
    waiting = style(f"Waiting for another judge that is using {out}.")
    with sole_use(out, lambda: print(waiting, file=sys.stderr)), connect(out) as connection:
        store = ResultStore(connection)
        seed, jobs = store.keep_seed(options.seed), options.jobs or default_jobs()
        tell_of_known_seed(seed, options)
        plan = Plan(problems, seed, jobs, options.cluster)
        reports = Reports(out, store, uploads)
        try:
            with _progress_bar(len(uploads) * len(problems)) as advance:
                run = ClassRun(plan, store, advance, reports.add)
                run.run(uploads)
        except KeyboardInterrupt:
            print("Stopped. Run the same command to go on from here.", file=sys.stderr)
            raise
        reports.finish(notices)
        attempts = [attempt for work in reports.students for attempt in work]
        lines = _summary(len(uploads), attempts, run, style)
        lines += _listing("To check", _by_reason(reports.to_check), style)
        lines += _listing("Not anyone's work, so left out", ignored, style)
        if earlier := store.count_downloaded() - len(attempts):
            left_out = f"{counted(earlier, 'stored result')} for other students or problems"
            lines += _listing("Kept, but not in these reports", [left_out], style)
        lines += _fill(book, reports.students, out, style) if book else []
        if not book and os.path.exists(earlier_book := os.path.join(out, "gradebook.csv")):
            heading = "From an earlier run: add --gradebook to renew it"
            lines += _listing(heading, [earlier_book], style)
        lines += ["", style(f"Open {os.path.join(out, 'report.html')}", "bold")]
        print("\n".join(lines), flush=True)
        store.mark_reported(attempts)
        if store.found_damage:
            raise DamagedError
    if run.failures:
        count = counted(len(run.failures), "submission")
        raise JudgeError(f"{count} could not be judged. The first reason: {run.failures[0]}")
    return 0


@contextmanager
def _progress_bar(total: int) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from tqdm import tqdm  # Slow to import.

    layout = "{bar:30} {n:,}/{total:,}  {remaining} left"
    with tqdm(total=total, leave=False, ascii="░█", bar_format=layout, ncols=70, nrows=2) as bar:
        yield bar.update


def _summary(students: int, attempts: Sequence[Attempt], run: ClassRun, style: Style) -> list[str]:
    unchanged = 0 if run.failures else len(attempts) - run.judged
    work = f"{run.judged:,} judged" + (f", {unchanged:,} unchanged" if unchanged else "")
    verdicts = Counter(attempt.verdict for attempt in attempts).most_common()
    moved = [
        f"{one.person.name}, {one.problem}: {one.reported_score:g} → {one.score:g}"
        for one in attempts
        if one.reported_score not in (None, one.score)
    ]
    return [
        style(f"Graded {counted(students, 'student')}", "bold") + f" ({work})",
        *(f"  {count:>5,}  {verdict.meaning}" for verdict, count in verdicts if verdict),
        *_listing("Scores that moved", moved, style),
    ]


def _by_reason(to_check: Sequence[tuple[Attempt, str]]) -> list[str]:
    students: dict[str, dict[str, None]] = {}
    for attempt, why in to_check:
        students.setdefault(why, {})[attempt.person.name] = None
    return [f"{', '.join(names)}: {why}" for why, names in students.items()]


def _fill(book: Gradebook, students: Sequence[list[Attempt]], out: str, style: Style) -> list[str]:
    totals = {work[0].person.key: total_score([one.score for one in work]) for work in students}
    filled = book.fill(totals, MAX_SCORE * len(students[0]))
    path = os.path.join(out, "gradebook.csv")
    write_whole(path, filled.data, private=True)
    return [
        "",
        style(f"Filled in {counted(filled.cells, 'grade')} under `{book.heading}`: upload {path}"),
        *_listing("Grades that were already there, and are replaced", filled.replaced, style),
        *_listing("Handed in work, but are not in the gradebook", filled.not_in_gradebook, style),
        *_listing("In the gradebook, but no work matched", filled.without_work, style),
        *_listing(_PERHAPS_GROUPS, filled.perhaps_groups, style),
    ]


def _listing(heading: str, items: Sequence[str], style: Style) -> list[str]:
    lines = [f"  {style(item)}" for item in items]
    return ["", style(f"{heading}:", "yellow"), *lines] if lines else []
