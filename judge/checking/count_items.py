"""Runs in the sandbox, for the screen: reads encoded values, and counts what they hold."""

from judge.values.codec import Iterated, decode, is_array, listed_size

_SCALARS = {int, float, bool, str, bytes, type(None)}


def count_items(*encoded: bytes) -> list[int]:
    return [_count(decode(data)) if data else 0 for data in encoded]


def _count(value: object) -> int:
    count, waiting = 1, [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, Iterated):
            value = value.items
        elif isinstance(value, dict):
            value = [*value, *value.values()]
        if isinstance(value, list | tuple | set | frozenset):
            count += len(value)
            if not _SCALARS.issuperset(map(type, value)):
                waiting += value
        elif is_array(value):
            count += listed_size(getattr(value, "shape", ()))
    return count
