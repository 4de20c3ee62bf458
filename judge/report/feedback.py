"""The file that is handed back to one student."""

from judge.model.attempt import Graded, total_score
from judge.report.student_view import for_student
from judge.report.style import Style
from judge.report.text import to_text

OPENING = "Feedback for "


def feedback_text(work: list[Graded]) -> str:
    style = Style()
    sections = [style(f"{OPENING}{work[0].handin.student}") + "\n"]
    if len(work) > 1 and (total := total_score([one.result.score for one in work])) is not None:
        sections[0] += f"Total: {total:g}/{sum(graded.result.max_score for graded in work)}\n"
    for handin, _, result in work:
        notes = [f"This is for {handin.file}."] if handin.file else []
        if handin.late:
            notes.append("It was late.")
        shown = for_student(result)
        remarks = [remark for remark in handin.remarks if remark != result.reason]
        sections.append(to_text(shown._replace(notes=(*shown.notes, *notes, *remarks))))
    return "\n".join(sections)
