"""Runs a stream of jobs on this machine or a cluster, with only a few in memory at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Generic, TypeVar

from judge.store.packing import Packed
from judge.workers.jobs import Job
from judge.workers.local import Assignment, LocalPool

Tag = TypeVar("Tag")
Starter = Callable[[Assignment], None]
_JOBS_FOR_EACH_WORKER = 8


@contextmanager
def local_pool(size: int, packets: Mapping[str, bytes]) -> Iterator[tuple[int, Starter]]:
    waiting: SimpleQueue[Assignment | None] = SimpleQueue()
    with LocalPool(size, packets, waiting.get):
        try:
            yield size, waiting.put
        finally:
            for _ in range(size):
                waiting.put(None)


class Batch(Generic[Tag]):
    def __init__(self, workers: int, start: Starter) -> None:
        self._window, self._start = workers * _JOBS_FOR_EACH_WORKER, start
        self._done: SimpleQueue[tuple[Tag, Job, Packed]] = SimpleQueue()

    def results(self, jobs: Iterable[tuple[Tag, Job]]) -> Iterator[tuple[Tag, Job, Packed]]:
        running = 0
        for tag, job in jobs:
            self._begin(tag, job)
            running += 1
            while running >= self._window or not self._done.empty():
                running -= 1
                yield self._done.get()
        for _ in range(running):
            yield self._done.get()

    def _begin(self, tag: Tag, job: Job) -> None:
        self._start((job, lambda packed: self._done.put((tag, job, packed))))
