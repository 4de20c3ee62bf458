"""Runs a stream of jobs on this machine or a cluster, with only a few in memory at a time."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import islice
from queue import SimpleQueue
from typing import Generic, TypeVar

from judge.model import Job
from judge.store.packing import PackedResult
from judge.workers.local import LocalPool, QueuedJob

Tag = TypeVar("Tag")
Starter = Callable[[QueuedJob], None]
_JOBS_FOR_EACH_WORKER = 48
_MAX_WAIT_SECONDS = 0.2


@contextmanager
def local_pool(size: int, suites: Mapping[str, bytes]) -> Iterator[tuple[int, Starter]]:
    waiting: SimpleQueue[QueuedJob | None] = SimpleQueue()
    with LocalPool(size, suites, waiting.get):
        try:
            yield size, waiting.put
        finally:
            for _ in range(size):
                waiting.put(None)


class JobStream(Generic[Tag]):
    """Keeps the workers supplied with jobs, each with a tag that comes back with its result."""

    def __init__(self, workers: int, start: Starter) -> None:
        self._window, self._start = workers * _JOBS_FOR_EACH_WORKER, start
        self._done: deque[tuple[Tag, PackedResult]] = deque()
        self._enough = threading.Event()
        self._wanted = 1

    def bursts(self, jobs: Iterator[tuple[Tag, Job]]) -> Iterator[list[tuple[Tag, PackedResult]]]:
        """Results, several at a time: storing and reporting them together is cheaper."""
        running = 0
        while True:
            for tag, job in islice(jobs, self._window - running):
                self._start((job, partial(self._deliver, tag)))
                running += 1
            if not running:
                return
            burst = self._collect(min(running, self._window // 2))
            running -= len(burst)
            yield burst

    def _collect(self, wanted: int) -> list[tuple[Tag, PackedResult]]:
        self._wanted = wanted
        self._enough.clear()
        if len(self._done) < wanted:
            self._enough.wait(_MAX_WAIT_SECONDS)
        return [self._done.popleft() for _ in range(len(self._done))]

    def _deliver(self, tag: Tag, packed: PackedResult) -> None:
        self._done.append((tag, packed))
        if len(self._done) >= self._wanted:
            self._enough.set()
