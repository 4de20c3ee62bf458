"""Checks the shape of what a child sent, since the submission may have written it."""

import math
import struct

from judge.model import GARBLED_ERROR, Ending, Observation, read_error
from judge.sandbox.inside.wire import ENDINGS, FINDING, REPLY

_ENDINGS = [Ending(name.split()[0]) for name in ENDINGS]
_EXITED = ENDINGS.index("finished and exited")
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
    ending, seconds, changed, size, error_size, count = REPLY.unpack_from(body, start)
    if not 0 <= seconds < math.inf or count > _MAX_FINDINGS:
        raise ValueError("not a reply")
    at = start + REPLY.size
    observation = Observation(_ENDINGS[ending], seconds, body[at : (at := at + size)], changed)
    if error_size or count:
        cause = read_error(body[at : (at := at + error_size)])
        findings = struct.unpack_from(f"<{count}q", body, at)
        observation = observation._replace(cause=cause, findings=findings)
    if ending == _EXITED:
        observation = observation._replace(is_last=True)
    return observation, at + count * FINDING.size
