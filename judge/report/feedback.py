"""The text file that one student is handed."""

from judge.model import FullAttempt, Grade, StudentWork
from judge.report.grades import show_number
from judge.report.student_view import for_student
from judge.report.style import Style
from judge.report.text import to_text

OPENING = "Feedback for "


def feedback_text(work: StudentWork) -> str:
    (person, assignment, grades, total, _), style = work.standing, Style()
    lines = [OPENING + person.name, *[assignment.title] * bool(assignment.name)]
    if total is not None and (assignment.name or grades[1:]):
        lines.append(f"Total: {total:g}/{assignment.max_total:g}")
    sections = ["".join(style(line) + "\n" for line in lines)]
    for grade, full in zip(grades, work.attempts):
        notes = list(grade.notes)
        if assignment.name and grade.points is not None:
            possible = assignment.points[grade.problem]
            notes.append(f"This earns {show_number(grade.points)} of {possible:g} points.")
        sections.append(_judged(grade, full, notes) if full else _unjudged(grade, notes, style))
    return "\n".join(sections)


def _judged(grade: Grade, full: FullAttempt, notes: list[str]) -> str:
    attempt, _, result = full
    shown = for_student(result)
    about = [f"This is for {attempt.file}."] * bool(attempt.file)
    about += ["It was late."] * (grade.is_late and not any(" late" in note for note in notes))
    about += [remark for remark in attempt.remarks if remark != result.reason]
    return to_text(shown._replace(score=grade.score, notes=(*shown.notes, *about, *notes)))


def _unjudged(grade: Grade, notes: list[str], style: Style) -> str:
    score = "" if grade.score is None else f"   {grade.score:g}/100"
    lines = [style(f"· {grade.state.capitalize()}   {grade.problem}{score}"), ""]
    lines += [line for note in notes for line in style.paragraph(note, lead="  Note: ")]
    return "\n".join(lines) + "\n"
