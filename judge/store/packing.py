"""A Result as it is stored, and as it travels from a worker."""

import zlib
from typing import NamedTuple

from judge.model.result import CaseResult, Counterexample, GroupResult, Result, SourceLine, Verdict
from judge.values.codec import decode, encode

_VERDICTS: dict[str | None, Verdict | None] = {None: None} | {one.value: one for one in Verdict}
_PLAIN_TUPLES = ("sandbox", "hints", "notes")
_NAMES = {verdict: name for name, verdict in _VERDICTS.items()}


class PackedResult(NamedTuple):
    verdict: str
    score: float | None
    reason: str
    data: bytes


def pack_result(result: Result) -> PackedResult:
    # As lists, since one tuple would put the whole result through the slower decoder.
    fields = result._asdict() | {key: list(getattr(result, key)) for key in _PLAIN_TUPLES}
    fields["cases"] = [
        [name, group, visible, _NAMES[verdict], time_ms, reason]
        for name, group, visible, verdict, time_ms, reason in result.cases
    ]
    fields["groups"] = [[name, _NAMES[verdict], *rest] for name, verdict, *rest in result.groups]
    fields["traceback"] = list(map(list, result.traceback))
    fields["counterexample"] = result.counterexample and list(result.counterexample)
    data = zlib.compress(encode(fields), 1)
    return PackedResult(result.verdict.value, result.score, result.reason, data)


def unpack_result(data: bytes) -> Result:
    fields = decode(zlib.decompress(data))
    cases = [
        CaseResult(name, group, visible, _VERDICTS[verdict], time_ms, reason)
        for name, group, visible, verdict, time_ms, reason in fields["cases"]
    ]
    groups = [
        GroupResult(name, _VERDICTS[verdict], score, max_score, count)
        for name, verdict, score, max_score, count in fields["groups"]
    ]
    example = fields["counterexample"]
    fields |= {key: tuple(fields[key]) for key in _PLAIN_TUPLES} | {
        "verdict": Verdict(fields["verdict"]),
        "cases": tuple(cases),
        "groups": tuple(groups),
        "counterexample": example and Counterexample(*example),
        "traceback": tuple(SourceLine(*step) for step in fields["traceback"]),
    }
    return Result(**fields)
