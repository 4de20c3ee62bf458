"""Compares printed text and text files, and shows the first line or word that differs."""

import re
from collections.abc import Callable, Sequence
from itertools import zip_longest

from judge.values.value_type import CompareOptions

_WIDTH, _BEFORE = 70, 30
_NUMBER = r"(-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)"


def text_difference(expected: str, got: str, mode: str, options: CompareOptions) -> str | None:
    """`mode` is `exact`, `lines` or `words`. The last two allow numbers the tolerance."""
    if mode == "exact":
        return line_difference(expected.split("\n"), got.split("\n"))

    def is_same(left: str, right: str) -> bool:
        return bool(options.relative or options.absolute) and _is_close(left, right, options)

    if mode == "words":
        return line_difference(expected.split(), got.split(), is_same, "word")
    return line_difference(_trimmed(expected), _trimmed(got), is_same)


def line_difference(
    expected: Sequence[str],
    got: Sequence[str],
    is_same: Callable[[str, str], bool] | None = None,
    unit: str = "line",
) -> str | None:
    """Such as `line 2 is 'b ', not 'b'`. Characters that cannot be seen are written as escapes."""
    for number, (left, right) in enumerate(zip_longest(expected, got), 1):
        if left is None or right is None:
            if "" in (left, right) and number == max(len(expected), len(got)):
                return f"it {'has an extra' if left is None else 'lacks a'} line break at the end"
            if left is None:
                return f"it has an extra {unit} {number:,}: {_excerpt(right, 0)}"
            return f"it ends before {unit} {number:,}, which is {_excerpt(left, 0)}"
        if left != right and not (is_same and is_same(left, right)):
            at = next(at for at, (a, b) in enumerate(zip_longest(left, right)) if a != b)
            return f"{unit} {number:,} is {_excerpt(right, at)}, not {_excerpt(left, at)}"
    return None


def _trimmed(text: str) -> list[str]:
    text = text.rstrip(" \t\r\n")
    return [line.rstrip(" \t\r") for line in text.split("\n")] if text else []


def _excerpt(line: str, at: int) -> str:
    start = max(at - _BEFORE, 0) if at >= _WIDTH - 10 else 0
    return (
        "…" * bool(start) + repr(line[start : start + _WIDTH]) + "…" * (len(line) > start + _WIDTH)
    )


def _is_close(expected: str, got: str, options: CompareOptions) -> bool:
    left, right = re.split(_NUMBER, expected), re.split(_NUMBER, got)
    if left[::2] != right[::2]:
        return False
    bounds = (options.around(float(number)) for number in left[1::2])
    return all(low <= float(number) <= high for (low, high), number in zip(bounds, right[1::2]))
