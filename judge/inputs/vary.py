"""Makes a near neighbour of an input, of the sort that tells two programs apart."""

import random
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from judge.values.places import part_at, parts_of, replaced

_PLAIN_NUMBERS = (0, 1, -1, 2)
_DIGITS = "0123456789"
_CHARACTERS = "aA z0,."


def vary(arguments: list[Any], constants: Sequence[Any], rng: random.Random) -> list[Any]:
    """`constants` are those in the code under test: its behaviour changes around them."""
    for _ in range(rng.choice((1, 1, 2, 3))):
        parts = list(parts_of(arguments))[1:]
        if not parts:
            break
        place, value = rng.choice(parts)
        alike = [(at, part) for at, part in parts if type(part) is type(value)]
        with suppress(
            ValueError, TypeError, OverflowError
        ):  # An array refuses what does not fit it.
            if rng.random() < 0.3:
                cousins = [at for at, _ in alike if len(at) == len(place)]
                arguments = replaced(arguments, place, part_at(arguments, rng.choice(cousins)))
            else:
                arguments = replaced(
                    arguments, place, _changed(value, [part for _, part in alike], constants, rng)
                )
    return arguments


def _changed(value: Any, peers: list[Any], constants: Sequence[Any], rng: random.Random) -> Any:
    if type(value) is bool:
        return not value
    if type(value) is int and 10 <= value < 1 << 64 and rng.random() < 0.5:  # By its digits.
        digits = list(str(value))
        spot = rng.randrange(len(digits))
        digits[spot : spot + rng.randint(0, 1)] = rng.choice([*digits, "", str(rng.randrange(10))])
        return int("".join(digits))
    if type(value) in (int, float):
        numbers = [constant for constant in constants if type(constant) in (int, type(value))]
        base = rng.choice(rng.choice([peers, _PLAIN_NUMBERS, numbers or peers]))
        nudge = rng.choice((0, 0, 1, -1, 0.5 if type(value) is float else 0))
        return type(value)(rng.choice((base + nudge, base + nudge, -value, value * base)))
    if type(value) is str:
        words = [constant for constant in constants if type(constant) is str]
        others = _DIGITS if any(map(str.isdigit, value)) else _CHARACTERS
        piece = rng.choice(rng.choice([_CHARACTERS, others, value or "a", words or peers]))
        start = rng.randint(0, len(value))
        spliced = value[:start] + piece + value[start + rng.randint(0, 1) :]
        return rng.choice((spliced, spliced, piece, value[:start], value.swapcase(), value * 2))
    if type(value) in (list, tuple) and value:
        items = list(value)
        spot = rng.randrange(len(items))
        longer = [*items[:spot], rng.choice(items), *items[spot:]]
        return type(value)(rng.choice((longer, items[:spot] + items[spot + 1 :], items[::-1])))
    return value
