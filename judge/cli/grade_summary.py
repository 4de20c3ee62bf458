"""What `judge grade` prints when it has finished."""

import os
from collections import Counter
from collections.abc import Sequence

from judge.base.files import write_whole
from judge.course.class_run import ClassRun
from judge.course.gradebook.fill import Gradebook
from judge.model import Person, SimilarPair, Standing
from judge.report.style import Style
from judge.values.display import counted

_SHOWN_PAIRS, _WORTH_TELLING = 3, 0.4
_PERHAPS_GROUPS = (
    "Named unlike the student whose id they have. If these are groups, only that member has the "
    "grade so far. Export the group set from Canvas, and add it with --groups"
)


def summary(standings: Sequence[Standing], run: ClassRun, style: Style) -> list[str]:
    grades = [(one.person, grade) for one in standings for grade in one.grades]
    unchanged = 0 if run.failures else run.attempts - run.judged
    work = f"{run.judged:,} judged" + (f", {unchanged:,} unchanged" if unchanged else "")
    states = Counter(grade.state for _, grade in grades).most_common()
    moved = [
        f"{person.name}, {grade.problem}: {one.reported_score:g} → {one.score:g}"
        for person, grade in grades
        if (one := grade.attempt) and one.reported_score not in (None, one.score)
    ]
    absent = [
        one.person.label
        for one in standings
        if not any(g.attempt or g.is_excused for g in one.grades)
    ]
    return [
        style(f"Graded {counted(len(standings), 'student')}", "bold") + f" ({work})",
        *(f"  {count:>5,}  {getattr(one, 'meaning', one.capitalize())}" for one, count in states),
        *listing("Scores that moved", moved, style),
        *listing("Handed in nothing that counts", absent, style),
    ]


def by_reason(to_check: Sequence[tuple[Person, str]]) -> list[str]:
    students: dict[str, dict[str, None]] = {}
    for person, why in to_check:
        students.setdefault(why, {})[person.name] = None
    return [f"{', '.join(names)}: {why}" for why, names in students.items()]


def most_alike(pairs: Sequence[SimilarPair], out: str, style: Style) -> list[str]:
    heading = (
        f"The most alike of {counted(len(pairs), 'pair')} in {os.path.join(out, 'similar.csv')}"
    )
    items = [
        f"{one.first.name} and {one.second.name}, {one.problem}: "
        + ("identical" if one.is_identical else f"{one.similarity:.0%}")
        for one in pairs[:_SHOWN_PAIRS]
        if one.similarity >= _WORTH_TELLING
    ]
    return listing(heading, items, style)


def fill_gradebook(
    book: Gradebook, standings: Sequence[Standing], out: str, style: Style
) -> list[str]:
    filled, path = book.fill(standings), os.path.join(out, "gradebook.csv")
    write_whole(path, filled.data, private=True)
    return [
        "",
        style(f"Filled in {counted(filled.cells, 'grade')} under `{book.heading}`: upload {path}"),
        *listing("Grades that were already there, and are replaced", filled.replaced, style),
        *listing("Handed in work, but are not in the gradebook", filled.not_in_gradebook, style),
        *listing("In the gradebook, but no work matched", filled.without_work, style),
        *listing(_PERHAPS_GROUPS, filled.perhaps_groups, style),
    ]


def listing(heading: str, items: Sequence[str], style: Style) -> list[str]:
    lines = [f"  {style(item)}" for item in items]
    return ["", style(f"{heading}:", "yellow"), *lines] if lines else []
