"""An instructor's own tests, which pytest runs."""

from collections.abc import Mapping
from typing import NamedTuple


class TestsEntry(NamedTuple):
    """An item of `tests`: a file, and what holds for the tests in it."""

    file: str
    line: int
    visible: bool = False
    group: str = ""
    only: tuple[str, ...] = ()  # The names of the tests that it is about, if not all.


class Tests(NamedTuple):
    """A problem's tests, with all that their process needs."""

    entries: tuple[TestsEntry, ...]
    left_out: tuple[str, ...]
    files: Mapping[str, bytes]  # They and what they use. No submission can read these.
    imported: tuple[str, ...]  # The top-level modules that they import from elsewhere.
    watched: tuple[str, ...]  # The modules whose patches reach the submission.
    names: tuple[str, ...]  # The public ones that the reference defines.
    imports: tuple[str, ...]  # The reference's import statements.
    module_file: str  # Where they expect the submission, such as `src/clock.py`.


class TestRef(NamedTuple):
    """The test that a case stands for."""

    file: str
    id: str  # pytest's.
    weight: float | None = None  # As gradescope-utils gives it.
    # The families of operator by which the reference's objects met the test's own values.
    operators: tuple[str, ...] | None = None
    messages: int | None = None  # How many it sent to the reference.


# The modules that the two processes of a test are handed to.
PYTEST_SIDE = "judge.sandbox.inside.testing.session"
SUBMISSION_SIDE = "judge.sandbox.inside.bridge.submission_side"
