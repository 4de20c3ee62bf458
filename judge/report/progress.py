"""A progress bar, for terminals alone."""

import sys
import time
from typing import Self

_CELLS = 30
_SECONDS_BETWEEN_DRAWS = 0.1


class Progress:
    def __init__(self, total: int) -> None:
        self._total, self._done = total, 0
        self._started = time.monotonic()
        self._next_draw = 0.0 if sys.stderr.isatty() else float("inf")

    def __enter__(self) -> Self:
        self._draw()
        return self

    def __exit__(self, *_: object) -> None:
        if sys.stderr.isatty():
            print("\r" + " " * 70, end="\r", file=sys.stderr, flush=True)

    def advance(self, count: int) -> None:
        self._done += count
        self._draw()

    def _draw(self) -> None:
        if (now := time.monotonic()) < self._next_draw:
            return
        self._next_draw = now + _SECONDS_BETWEEN_DRAWS
        bar = ("█" * (_CELLS * self._done // self._total)).ljust(_CELLS, "░")
        left = (now - self._started) * (self._total - self._done) / max(self._done, 1)
        line = f"{bar} {self._done:,}/{self._total:,}"
        if self._done > 3:
            line += f"  {left:,.0f} s left"
        print(f"\r{line:70}", end="", file=sys.stderr, flush=True)
