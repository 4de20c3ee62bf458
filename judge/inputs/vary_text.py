"""Makes a near neighbour of a program's input. It keeps the layout, and changes the values."""

import random
import re
from collections.abc import Sequence

from judge.model import Setup

_NUMBER = r"\d+(?:\.\d+)?"
_WORDS = ("a", "Ada", "level", "the", "The", "queue", "HELLO", "rhythm", "banana")


def vary_setup(setup: Setup, mentioned: Sequence[float | str], rng: random.Random) -> Setup:
    def varied(text: str) -> str:
        lines = text.split("\n")
        return "\n".join(
            line if _is_a_count(line, lines[at + 1 :]) else _varied(line, mentioned, rng)
            for at, line in enumerate(lines)
        )

    names = {*setup.files}
    argv = [
        one if one in names or re.search(r"^-|\.\D", one) else varied(one) for one in setup.argv
    ]
    return Setup(varied(setup.stdin), argv, setup.files)


def _is_a_count(line: str, later: list[str]) -> bool:
    """Whether it may say how many lines or words follow. A right program may rely on that."""
    rows = [row.split() for row in later if row.strip()]
    counts = {len(rows), len(rows) - 1, len(rows[0])} - {0} if rows else set()
    return any(word.isdecimal() and int(word[:9]) in counts for word in line.split()[:2])


def _varied(line: str, mentioned: Sequence[float | str], rng: random.Random) -> str:
    texts = [one for one in mentioned if isinstance(one, str) and one.isprintable()]
    numbers = [one for one in mentioned if not isinstance(one, str)]
    # A single letter is a command only where it starts a line, as in `D 300`.
    has_command = line[:1] in texts and not line[1:2].strip()
    keywords = [text for text in texts if text[1:] or (has_command and text.isalpha())]

    def other(found: re.Match[str]) -> str:
        token = found[0]
        if rng.random() < 0.3:
            return token
        if token[0].isdecimal():
            return _other_number(token, numbers, rng)
        if token.lower() in map(str.lower, keywords):
            return rng.choice([*keywords, token])
        letters = [text for text in texts if len(text) == 1 and text.strip()] or [token]
        made_up = "".join(rng.choices([*letters, *token], k=rng.randint(1, 6)))
        return rng.choice([rng.choice([*_WORDS, *keywords]), made_up, token.upper(), token.lower()])

    if line.isalnum() and not (line.isalpha() or line.isdecimal()) and rng.random() < 0.4:
        return "".join(rng.choices(line, k=max(len(line) + rng.randint(-2, 3), 1)))  # As in `CS50`.
    return re.sub(rf"{_NUMBER}|[^\W\d_]+", other, line)


def _other_number(token: str, mentioned: list[float], rng: random.Random) -> str:
    """With the same number of decimals, and never a 0 where there was none."""
    size, decimals = float(token[:15]), len(token.partition(".")[2])
    near = [rng.uniform(0, 2 * size + 10), rng.randint(0, 9), rng.choice(mentioned or [size])]
    number = max(rng.choice(near), 0 if size < 1 else 1)
    return f"{number:0{len(token) if token[0] == '0' else 1}.{decimals}f}"
