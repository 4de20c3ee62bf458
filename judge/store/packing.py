"""A Result as it is stored, and as it travels from a worker."""

import zlib
from typing import NamedTuple

from judge.result import CaseResult, Counterexample, GroupResult, Result, SourceLine, Verdict
from judge.values.codec import decode, encode

_VERDICTS: dict[str | None, Verdict | None] = {None: None} | {one.value: one for one in Verdict}
_NAMES = {verdict: name for name, verdict in _VERDICTS.items()}


class Packed(NamedTuple):
    verdict: str
    score: float | None
    reason: str
    data: bytes


def pack_result(result: Result) -> Packed:
    fields = result._asdict() | {
        "cases": [[*case[:3], _NAMES[case.verdict], *case[4:]] for case in result.cases],
        "groups": [[one.name, _NAMES[one.verdict], *one[2:]] for one in result.groups],
    }
    return Packed(
        result.verdict.value, result.score, result.reason, zlib.compress(encode(fields), 1)
    )


def unpack_result(data: bytes) -> Result:
    result = Result(**decode(zlib.decompress(data)))
    return result._replace(
        verdict=Verdict(result.verdict),
        cases=tuple(
            [CaseResult(*case[:3], _VERDICTS[case[3]], *case[4:]) for case in result.cases]
        ),
        groups=tuple([GroupResult(one[0], _VERDICTS[one[1]], *one[2:]) for one in result.groups]),
        counterexample=result.counterexample and Counterexample(*result.counterexample),
        traceback=tuple(SourceLine(*step) for step in result.traceback),
    )
