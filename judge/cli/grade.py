"""`judge grade`"""

import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from judge.classroom.grading import Plan, Tally, grade_uploads
from judge.errors import InputError, JudgeError
from judge.files import write_whole
from judge.intake.uploads import collect_uploads
from judge.problem.catalog import find_problems
from judge.report.progress import Progress
from judge.report.style import Style, style_for
from judge.result import MAX_SCORE
from judge.store.connection import connect, sole_use
from judge.store.ledger import Entry, Ledger
from judge.values.display import counted
from judge.workers.local import usable_cores

if TYPE_CHECKING:
    from judge.classroom.gradebook import Gradebook


def main(options: Namespace) -> int:
    style, problems = style_for(sys.stdout), find_problems(options.problem)
    if any(os.path.realpath(source) == os.path.realpath(options.out) for source in options.sources):
        raise InputError(f"{options.out}: --out must be another folder than the submissions'")
    gradebook = _gradebook(options, [name for one in problems for name in (one.name, one.title)])
    own = [options.out, "problems", *(problem.folder for problem in problems)]
    uploads, ignored = collect_uploads(options.sources, skip=own, merge_names=len(problems) > 1)
    plan = Plan(problems, options.seed, options.jobs or usable_cores(), options.cluster)
    waiting = f"Waiting for another judge that is using {options.out}."
    with (
        sole_use(options.out, lambda: print(style(waiting), file=sys.stderr)),
        connect(options.out) as connection,
    ):
        ledger = Ledger(connection)
        try:
            with Progress(len(uploads) * len(problems)) as progress:
                tally = grade_uploads(uploads, plan, ledger, progress.advance)
        except KeyboardInterrupt:
            print("Stopped. Run the same command to go on from here.", file=sys.stderr)
            raise
        stored = {(one.handin.person, one.handin.problem): one for one in ledger.downloads()}
        students = [
            [stored.pop((one.key, problem.name)) for problem in problems] for one in uploads
        ]
        from judge.classroom.outputs import write_reports

        write_reports(options.out, ledger, students)
        entries = [entry for work in students for entry in work]
        lines = _summary(len(students), entries, tally, style)
        lines += _listing("Not anyone's work, so left out", ignored, style)
        if stored:
            earlier = counted(len(stored), "earlier result")
            lines.append(style(f"Not in these reports: {earlier} for other work.", "yellow"))
        if gradebook:
            lines += _fill(gradebook, students, options.out, style)
        print(
            "\n".join(
                [*lines, "", style(f"Open {os.path.join(options.out, 'report.html')}", "bold")]
            ),
            flush=True,
        )
        ledger.mark_reported(entries)
    if tally.failures:
        count = counted(len(tally.failures), "submission")
        raise JudgeError(f"{count} could not be judged. The first reason: {tally.failures[0]}")
    return 0


def _gradebook(options: Namespace, titles: list[str]) -> "Gradebook | None":
    if not options.gradebook:
        return None
    from judge.classroom.gradebook import Gradebook

    return Gradebook(options.gradebook, options.column, options.points, titles)


def _summary(students: int, entries: Sequence[Entry], tally: Tally, style: Style) -> list[str]:
    verdicts = Counter(entry.verdict for entry in entries).most_common()
    kept = f", {len(entries) - tally.judged:,} unchanged" * (
        len(entries) > tally.judged and not tally.failures
    )
    lines = [
        style(f"Graded {counted(students, 'student')}", "bold")
        + f" ({tally.judged:,} judged{kept})"
    ]
    lines += [f"  {count:>5,}  {verdict.meaning}" for verdict, count in verdicts if verdict]
    moved = [
        f"{one.handin.student}, {one.handin.problem}: {one.reported_score:g} → {one.score:g}"
        for one in entries
        if one.reported_score is not None and one.reported_score != one.score
    ]
    unsure = [
        f"{one.handin.student}: {' '.join(one.handin.remarks)}"
        for one in entries
        if one.handin.ambiguous
    ]
    return lines + _listing("Scores that moved", moved, style) + _listing("To check", unsure, style)


def _fill(
    gradebook: "Gradebook", students: Sequence[list[Entry]], folder: str, style: Style
) -> list[str]:
    totals = {
        work[0].handin: None
        if any(one.score is None for one in work)
        else sum(one.score or 0 for one in work)
        for work in students
    }
    filled = gradebook.fill(totals, MAX_SCORE * len(students[0]))
    path = os.path.join(folder, "gradebook.csv")
    write_whole(path, filled.data)
    return [
        "",
        style(
            f"Filled in {counted(filled.cells, 'grade')} under `{gradebook.heading}`: upload {path}"
        ),
        *_listing("Handed in work, but are not in the gradebook", filled.not_in_gradebook, style),
        *_listing("In the gradebook, but no work matched", filled.without_work, style),
    ]


def _listing(heading: str, items: Sequence[str], style: Style) -> list[str]:
    return (
        ["", style(f"{heading}:", "yellow"), *(f"  {style(item)}" for item in items)]
        if items
        else []
    )
