"""Shares the workers fairly, and limits how fast anyone may ask for them."""

import math
import threading
import time
from collections import defaultdict, deque
from typing import Generic, TypeVar

MAX_A_MINUTE = 60
MAX_WAITING = 10
_HALF_LIFE_SECONDS = 60

Task = TypeVar("Task")


class TooManyError(Exception):
    """A person has asked for more than their limit allows."""

    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class FairQueue(Generic[Task]):
    """A person has one worker at most. Whoever has used the least time lately goes next."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: dict[str, deque[Task]] = {}
        self._started: dict[str, float] = {}
        self._used: dict[str, tuple[float, float]] = {}  # Seconds, and as of when.
        self._asked: defaultdict[str, deque[float]] = defaultdict(deque)
        self._closed = False

    def count_request(self, person: str) -> None:
        """Raises TooManyError for one that is over a limit."""
        with self._changed:
            now, asked = time.monotonic(), self._asked[person]
            while asked and asked[0] < now - 60:
                asked.popleft()
            if len(asked) >= MAX_A_MINUTE:
                seconds = math.ceil(asked[0] + 60 - now)
                message = f"That is over {MAX_A_MINUTE} in a minute. Try again in {seconds} s."
                raise TooManyError(message, seconds)
            if len(self._waiting.get(person, ())) >= MAX_WAITING:
                raise TooManyError(f"You have {MAX_WAITING} waiting. Let those finish first.", 5)
            asked.append(now)

    def add(self, person: str, task: Task) -> None:
        with self._changed:
            self._waiting.setdefault(person, deque()).append(task)
            self._changed.notify()

    def take(self) -> tuple[str, Task] | None:
        """Waits for a task. Gives None once closed."""
        with self._changed:
            while not self._closed:
                if free := [person for person in self._waiting if person not in self._started]:
                    now = time.monotonic()
                    person = min(free, key=lambda one: self._recent_use(one, now))
                    self._started[person] = now
                    task = self._waiting[person].popleft()
                    if not self._waiting[person]:
                        del self._waiting[person]
                    return person, task
                self._changed.wait()
            return None

    def finish(self, person: str) -> None:
        with self._changed:
            now = time.monotonic()
            self._used[person] = (
                self._recent_use(person, now) + now - self._started.pop(person),
                now,
            )
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _recent_use(self, person: str, now: float) -> float:
        seconds, then = self._used.get(person, (0.0, now))
        return seconds * math.exp2((then - now) / _HALF_LIFE_SECONDS)
