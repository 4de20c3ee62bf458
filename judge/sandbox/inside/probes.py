"""Wrappers that measure a call, and append what they find to a list."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from judge.values.codec import decode, encode

Function = Callable[..., object]


def _lines_run(function: Function, findings: list[int]) -> Function:
    own_file = sys.modules["submission"].__file__
    seen: set[int] = set()

    def trace(frame: FrameType, _event: str, _value: object) -> Any:
        if frame.f_code.co_filename != own_file:
            return None
        seen.add(frame.f_lineno or 0)
        return trace

    def call(*arguments: object) -> object:
        sys.settrace(trace)
        try:
            return function(*arguments)
        finally:
            sys.settrace(None)
            findings.extend(seen)

    return call


def _peak_bytes(function: Function, findings: list[int]) -> Function:
    import tracemalloc

    def call(*arguments: object) -> object:
        packed = encode(arguments)
        tracemalloc.start()
        try:
            traced = decode(packed)  # The input is part of the space that a problem needs.
            tracemalloc.reset_peak()
            return function(*traced)
        finally:
            findings.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()

    return call


PROBES = {"lines": _lines_run, "memory": _peak_bytes}
