"""Checks the shape of what a child sent, since the submission may have written it."""

import math
import struct

from judge.model.observation import Ending, ErrorInfo, Frame, Observation
from judge.sandbox.inside.wire import ENDINGS, REPLY, UNCHANGED
from judge.values.codec import decode

_ENDINGS = [Ending(name) for name in ENDINGS]
_MAX_DETAILS_BYTES = 1 << 15
GARBLED = Observation(
    Ending.CRASHED, error=ErrorInfo(message="it wrote over the judge's connection")
)


def read_reply(body: bytes) -> Observation:
    return read_replies(body, 1)[0]


def read_replies(body: bytes, most: int) -> list[Observation]:
    """One observation at least."""
    observations: list[Observation] = []
    at = 0
    try:
        while at < len(body) and len(observations) < most:
            observation, at = _outcome_at(body, at)
            observations.append(observation)
    except (ValueError, TypeError, IndexError, struct.error):
        return [GARBLED]
    return observations if observations and at == len(body) else [GARBLED]


def _outcome_at(body: bytes, start: int) -> tuple[Observation, int]:
    """With the place where the next one starts."""
    ending, seconds, value_size, changed_size, details_size = REPLY.unpack_from(body, start)
    if not 0 <= seconds < math.inf or changed_size < UNCHANGED or details_size > _MAX_DETAILS_BYTES:
        raise ValueError("not a reply")
    start += REPLY.size
    end = start + value_size
    value, changed = body[start:end], None
    if changed_size != UNCHANGED:
        changed = body[end : end + changed_size]
        end += changed_size
    observation = Observation(_ENDINGS[ending], seconds, value, changed)
    if details_size:
        observation = _with_details(observation, dict(decode(body[end : end + details_size])))
    return observation, end + details_size


def _with_details(observation: Observation, details: dict[str, object]) -> Observation:
    blank = {"lineage": [], "message": "", "frames": [], "column": 0}
    match blank | details | {"findings": details.get("findings") or []}:
        case {
            "lineage": list(lineage),
            "message": str(message),
            "frames": list(frames),
            "column": int(column),
            "findings": list(findings),
        } if all(type(name) is str for name in lineage) and all(type(n) is int for n in findings):
            names = tuple(name[:80] for name in lineage[:20])
            error = ErrorInfo(names, message[:1000], tuple(map(_frame, frames[:10])), column)
            return observation._replace(error=error, findings=tuple(findings))
    return GARBLED


def _frame(entry: object) -> Frame:
    match entry:
        case [str(filename), int(line), str(function)] if 0 <= line < 1 << 31:
            return Frame(filename[:255], line, function[:80])
    raise ValueError("not a frame")
