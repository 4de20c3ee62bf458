"""Checks the shape of what a child sent, since the submission may have written it."""

import math
from typing import Any

from judge.sandbox.records import Ending, Fault, Frame, Outcome
from judge.values.codec import decode

_ENDINGS = {ending.value: ending for ending in Ending}
GARBLED = Outcome(Ending.CRASHED, fault=Fault(message="it wrote over the judge's connection"))


def read_reply(body: bytes) -> Outcome:
    try:
        return _outcome(decode(body))
    except (ValueError, TypeError, KeyError):
        return GARBLED


def read_replies(body: bytes) -> list[Outcome]:
    try:
        return list(map(_outcome, decode(body)))
    except (ValueError, TypeError, KeyError):
        return [GARBLED]


def _outcome(fields: Any) -> Outcome:
    match fields:
        case [str(ending), float(seconds), bytes(value), bytes() | None as changed, details] if (
            math.isfinite(seconds)
        ):
            outcome = Outcome(_ENDINGS[ending], max(seconds, 0.0), value, changed)
            return outcome if details is None else _with_details(outcome, dict(details))
    return GARBLED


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
