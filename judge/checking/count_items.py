"""Runs in the sandbox, for the size guard: reads encoded values, and counts what they hold."""

from typing import Any

from judge.values.codec import decode
from judge.values.types import type_of
from judge.values.value_type import listed_size

_SCALARS = {int, float, bool, str, bytes, type(None)}


def count_items(*groups: list[bytes]) -> list[int]:
    return [sum(_count(decode(data)) for data in group if data) for group in groups]


def _count(value: Any) -> int:
    count, waiting = 1, [value]
    while waiting:
        value = waiting.pop()
        value_type = type_of(value)
        if value_type.is_grid:
            count += listed_size(value.shape)
        elif parts := [*value, *value.values()] if type(value) is dict else value_type.parts(value):
            count += len(parts)
            if not _SCALARS.issuperset(map(type, parts)):
                waiting += parts
    return count
