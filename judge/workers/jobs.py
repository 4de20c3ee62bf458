"""What a worker is asked to do."""

from typing import NamedTuple

from judge.store.packing import Packed
from judge.submission.model import Submission


class Job(NamedTuple):
    packet: str  # Its id.
    submission: Submission
    visible_only: bool = False
    own_arguments: bytes | None = None
    illustrate: bool = False


def judge_error(reason: str) -> Packed:
    return Packed("JE", None, reason, b"")
