"""What the sandbox runs for a submission: its text as it is, or a part of it."""

import re

from judge.model.observation import Program
from judge.model.problem import Problem
from judge.model.submission import Submission

_CONSTANT = r"\w+ = [-\d.e_]+$"
_TOP_LEVEL_CODE = re.compile(
    rf"^(?!(?:def|class|import|from)\s|if __name__ ==|[@#)\]\s]|{_CONSTANT}).|^import .*;",
    re.MULTILINE,
)


def program_for(problem: Problem, submission: Submission) -> Program:
    program = problem.program(submission.source, submission.filename)
    own = {name: text for name, text in submission.modules if name not in program.helpers}
    return program._replace(helpers=program.helpers | own, own_helpers=tuple(own))


def only_defines(submission: Submission) -> bool:
    """A quick look for the usual file, which has nothing to leave out. It may say no wrongly."""
    sources = [submission.source, *(text for _, text in submission.modules)]
    return not any(_has_top_level_code(text) or _imports_late(text) for text in sources)


def _has_top_level_code(source: str) -> bool:
    after_docstring = source.find('"""', 3) + 3 if source.startswith('"""') else 0
    return bool(_TOP_LEVEL_CODE.search(source[after_docstring:]))


def _imports_late(source: str) -> bool:
    start = 0 if source.startswith("def ") else source.find("\ndef ")
    return start >= 0 and any(source.find(word, start) > 0 for word in ("\nimport ", "\nfrom "))
