"""Checks the shape of what a child sent, since the submission may have written it."""

import math
import struct

from judge.model import GARBLED_ERROR, NO_ERROR, Channels, Ending, Observation, read_error
from judge.sandbox.inside.wire import ENDINGS, FINDING, REPLY, STEP

_ENDINGS = [Ending(name) for name in ENDINGS]
MAX_STEPS = 1000
_MAX_FINDINGS = 100_000
GARBLED = Observation(Ending.CRASHED, cause=GARBLED_ERROR)


def read_reply(body: bytes) -> Observation:
    return read_replies(body, 1)[0]


def read_replies(body: bytes, most: int) -> list[Observation]:
    """One observation at least."""
    observations: list[Observation] = []
    at = 0
    try:
        while at < len(body) and len(observations) < most:
            observation, at = _observation_at(body, at)
            observations.append(observation)
    except (ValueError, TypeError, IndexError, struct.error):
        return [GARBLED]
    return observations if observations and at == len(body) else [GARBLED]


def _observation_at(body: bytes, start: int) -> tuple[Observation, int]:
    """With the place where the next one starts."""
    ending, seconds, changed, count, error_size, finding_count = REPLY.unpack_from(body, start)
    if not 0 <= seconds < math.inf or count > MAX_STEPS or finding_count > _MAX_FINDINGS:
        raise ValueError("not a reply")
    at = start + REPLY.size
    cause, findings = NO_ERROR, tuple[int, ...]()
    if error_size or finding_count:
        cause = read_error(body[at : (at := at + error_size)])
        findings = struct.unpack_from(f"<{finding_count}q", body, at)
        at += finding_count * FINDING.size
    steps = []
    for _ in range(count):
        sizes, at = STEP.unpack_from(body, at), at + STEP.size
        steps.append(Channels._make([body[at : (at := at + size)] for size in sizes]))
    return Observation(_ENDINGS[ending], seconds, tuple(steps), changed, cause, findings), at
