"""What a worker is asked to do."""

from typing import NamedTuple

from judge.model.submission import Submission


class Job(NamedTuple):
    suite: str  # Its id. The suite itself is sent to each worker once.
    submission: Submission
    visible_only: bool = False
    own_arguments: bytes | None = None
    illustrate: bool = False
