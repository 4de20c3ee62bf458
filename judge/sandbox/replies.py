"""Checks the shape of what a child sent, since the submission may have written it."""

import math
import struct

from judge.sandbox.inside.wire import ENDINGS, REPLY, UNCHANGED
from judge.sandbox.records import Ending, Fault, Frame, Outcome
from judge.values.codec import decode

_ENDINGS = [Ending(name) for name in ENDINGS]
_MAX_DETAILS_BYTES = 1 << 15
GARBLED = Outcome(Ending.CRASHED, fault=Fault(message="it wrote over the judge's connection"))


def read_reply(body: bytes) -> Outcome:
    return read_replies(body, 1)[0]


def read_replies(body: bytes, most: int) -> list[Outcome]:
    """One outcome at least."""
    outcomes: list[Outcome] = []
    at = 0
    try:
        while at < len(body) and len(outcomes) < most:
            outcome, at = _outcome_at(body, at)
            outcomes.append(outcome)
    except (ValueError, TypeError, IndexError, struct.error):
        return [GARBLED]
    return outcomes if outcomes and at == len(body) else [GARBLED]


def _outcome_at(body: bytes, start: int) -> tuple[Outcome, int]:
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
    outcome = Outcome(_ENDINGS[ending], seconds, value, changed)
    if details_size:
        outcome = _with_details(outcome, dict(decode(body[end : end + details_size])))
    return outcome, end + details_size


def _with_details(outcome: Outcome, details: dict[str, object]) -> Outcome:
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
            fault = Fault(names, message[:1000], tuple(map(_frame, frames[:10])), column)
            return outcome._replace(fault=fault, findings=tuple(findings))
    return GARBLED


def _frame(entry: object) -> Frame:
    match entry:
        case [str(filename), int(line), str(function)] if 0 <= line < 1 << 31:
            return Frame(filename[:255], line, function[:80])
    raise ValueError("not a frame")
