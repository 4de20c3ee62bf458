"""`judge.check`: judges the code that a running notebook has run so far."""

import sys

from judge.base.errors import InputError, SandboxUnavailableError
from judge.grading.single import judge_one
from judge.model import Submission
from judge.report.text import to_text
from judge.sandbox.sandbox import Sandbox
from judge.submission.notebook import from_cells


def check_notebook(problem: str | None) -> str:
    """The report. The code has already run unconfined, so it needs no sandbox where there is
    none."""
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    if shell is None:
        raise InputError("judge.check works in a notebook. For a file, use judge.run")
    ran = enumerate(shell.history_manager.input_hist_raw)
    code = from_cells(
        "notebook",
        (
            (number, text)
            for number, text in ran
            if "judge.check(" not in text or "\n" in text.strip()
        ),
    )
    try:
        return _report(code, problem, confined=True)
    except SandboxUnavailableError:
        return _report(code, problem, confined=False)


def _report(code: Submission, problem: str | None, *, confined: bool) -> str:
    with Sandbox(confined=confined) as sandbox:
        return to_text(judge_one(sandbox, code, problem, 0, False))
