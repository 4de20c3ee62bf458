"""The file that is handed back to one student."""

from judge.model.attempt import FullAttempt, total_score
from judge.report.student_view import for_student
from judge.report.style import Style
from judge.report.text import to_text

OPENING = "Feedback for "


def feedback_text(work: list[FullAttempt]) -> str:
    style = Style()
    sections = [style(f"{OPENING}{work[0].attempt.person.name}") + "\n"]
    if len(work) > 1 and (total := total_score([one.result.score for one in work])) is not None:
        sections[0] += f"Total: {total:g}/{sum(full.result.max_score for full in work)}\n"
    for attempt, _, result in work:
        notes = [f"This is for {attempt.file}."] if attempt.file else []
        if attempt.late:
            notes.append("It was late.")
        shown = for_student(result)
        remarks = [remark for remark in attempt.remarks if remark != result.reason]
        sections.append(to_text(shown._replace(notes=(*shown.notes, *notes, *remarks))))
    return "\n".join(sections)
