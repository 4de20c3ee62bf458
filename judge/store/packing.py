"""A Result as it is stored, and as it travels from a worker.

Every field is stored under its name, so fields can be reordered, and added with a default.
"""

import zlib
from collections.abc import Sequence
from itertools import repeat
from typing import Any, NamedTuple

from judge.model import (
    CaseResult,
    Counterexample,
    ExampleRun,
    GroupResult,
    Result,
    SourceLine,
    Verdict,
)
from judge.values.codec import decode, encode

_VERDICTS: dict[str | None, Verdict | None] = {None: None} | {one.value: one for one in Verdict}
_NAMES = {verdict: name for name, verdict in _VERDICTS.items()}
_TEXTS = ("sandbox", "hints", "notes")
_RECORDS: dict[str, Any] = {"cases": CaseResult, "groups": GroupResult, "traceback": SourceLine}
_RECORDS |= {"examples": ExampleRun}


class PackedResult(NamedTuple):
    """A result as bytes, beside what the store needs to know without unpacking it."""

    verdict: str
    score: float | None
    reason: str
    data: bytes


def judge_error(reason: str) -> PackedResult:
    return PackedResult("JE", None, reason, b"")


def pack_result(result: Result) -> PackedResult:
    # As lists, since one tuple would put the whole result through the slower decoder.
    fields = result._asdict() | {key: list(getattr(result, key)) for key in _TEXTS}
    fields |= {key: _as_columns(kind, fields[key]) for key, kind in _RECORDS.items()}
    fields["counterexample"] = result.counterexample and result.counterexample._asdict()
    data = zlib.compress(encode(fields), 1)
    return PackedResult(result.verdict.value, result.score, result.reason, data)


def unpack_result(data: bytes) -> Result:
    fields = decode(zlib.decompress(data))
    fields |= {key: tuple(fields[key]) for key in _TEXTS}
    fields |= {key: _as_records(kind, fields.get(key, {})) for key, kind in _RECORDS.items()}
    fields["verdict"], example = Verdict(fields["verdict"]), fields["counterexample"]
    return Result(**fields | {"counterexample": example and Counterexample(**example)})


def _as_columns(kind: Any, records: Sequence[Any]) -> dict[str, list[Any]]:
    columns = dict(zip(kind._fields, map(list, zip(*records))))
    if "verdict" in columns:
        columns["verdict"] = list(map(_NAMES.__getitem__, columns["verdict"]))
    return columns


def _as_records(kind: Any, columns: dict[str, Any]) -> tuple[Any, ...]:
    if "verdict" in columns:
        columns["verdict"] = map(_VERDICTS.__getitem__, columns["verdict"])
    defaults = {name: repeat(usual) for name, usual in kind._field_defaults.items()}
    columns = columns and defaults | columns
    rows = zip(*map(columns.__getitem__, kind._fields)) if columns else ()
    return tuple(map(tuple.__new__, repeat(kind), rows))  # A class has thousands of cases.
