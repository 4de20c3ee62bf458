"""Workers on this machine's cores."""

import os
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Self

from judge.model import Job
from judge.store.packing import PackedResult, judge_error
from judge.workers.cores import usable_cores
from judge.workers.worker import Worker

QueuedJob = tuple[Job, Callable[[PackedResult], None]]  # With what to do with the result.


def _share_cores(workers: int) -> list[int | None]:
    """A core each, if that uses them all. Left alone, the kernel often puts two on one core."""
    cores = usable_cores()
    return [*cores] if workers == len(cores) > 1 else [None] * workers


class LocalPool:
    """Each worker asks `next_job` for more, until that gives None.

    While a worker is held by a slow job, one of up to `spares` further workers takes its place.
    """

    def __init__(
        self,
        size: int,
        suites: Mapping[str, bytes],
        next_job: Callable[[], QueuedJob | None],
        spares: int = 0,
    ) -> None:
        self._size, self._spares, self._suites, self._next_job = size, spares, suites, next_job
        self._cores = usable_cores()
        self._lock = threading.Lock()
        self._threads: dict[Worker, threading.Thread] = {}
        self._jobs: dict[Worker, Job] = {}
        self._held: set[Worker] = set()
        self._closing = self._cancelled = False

    def __enter__(self) -> Self:
        with self._lock:
            for core in _share_cores(self._size):
                self._add_worker(self._cores if core is None else {core}, is_spare=False)
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        """`next_job` must give None by now."""
        with self._lock:
            self._closing, self._cancelled = True, failure is not None
            threads = dict(self._threads)
        for worker in threads if self._cancelled else ():
            worker.cancel()
        for thread in threads.values():
            thread.join()

    def _add_worker(self, cores: set[int], *, is_spare: bool) -> None:
        worker = Worker()
        thread = threading.Thread(target=self._work, args=(worker, cores, is_spare), daemon=True)
        self._threads[worker] = thread
        thread.start()

    def _work(self, worker: Worker, cores: set[int], is_spare: bool) -> None:
        with suppress(OSError):
            if sys.platform == "linux":
                os.sched_setaffinity(0, cores)  # For this thread, and what it starts.
            worker.start()
        while not self._cancelled and (queued := self._next_job()):
            job, deliver = queued
            self._jobs[worker] = job
            try:
                when_slow = partial(self._replace, worker, job)
                packed = worker.judge(job, self._suites[job.suite], when_slow)
            except OSError as error:
                packed = judge_error(f"a worker could not be started: {error.strerror}")
            if not self._cancelled:
                deliver(packed)
            with self._lock:
                del self._jobs[worker]
                self._held.discard(worker)
                if is_spare and self._free_workers > self._size:
                    del self._threads[worker]
                    break
        worker.close()

    @property
    def _free_workers(self) -> int:
        return len(self._threads) - len(self._held)

    def _replace(self, worker: Worker, job: Job) -> None:
        with self._lock:
            if self._closing or self._jobs.get(worker) is not job:
                return
            self._held.add(worker)
            if self._free_workers < self._size and len(self._threads) < self._size + self._spares:
                self._add_worker(self._cores, is_spare=True)
