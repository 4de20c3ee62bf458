"""Workers on this machine's cores."""

import os
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Self

from judge.store.packing import Packed
from judge.workers.jobs import Job, judge_error
from judge.workers.worker import Worker

Assignment = tuple[Job, Callable[[Packed], None]]  # With what to do with the result.


def usable_cores() -> set[int]:
    return os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else {0}


def _share_cores(workers: int) -> list[int | None]:
    """A core each, if that uses them all. Left alone, the kernel often puts two on one core."""
    cores = usable_cores()
    return [*cores] if workers == len(cores) > 1 else [None] * workers


class LocalPool:
    """Each worker asks `next_job` for more, until that gives None."""

    def __init__(
        self, size: int, packets: Mapping[str, bytes], next_job: Callable[[], Assignment | None]
    ) -> None:
        self._packets, self._next_job = packets, next_job
        self._workers = [Worker() for _ in range(size)]
        self._threads = [
            threading.Thread(target=self._work, args=(worker, core), daemon=True)
            for worker, core in zip(self._workers, _share_cores(size))
        ]
        self._cancelled = False

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        """`next_job` must give None by now."""
        self._cancelled = failure is not None
        for worker in self._workers if self._cancelled else ():
            worker.cancel()
        for thread in self._threads:
            thread.join()

    def _work(self, worker: Worker, core: int | None) -> None:
        with suppress(OSError):
            if core is not None:
                os.sched_setaffinity(0, [core])  # For this thread, and what it starts.
            worker.start()
        while not self._cancelled and (assignment := self._next_job()):
            job, deliver = assignment
            try:
                packed = worker.judge(job, self._packets[job.packet])
            except OSError as error:
                packed = judge_error(f"a worker could not be started: {error.strerror}")
            if not self._cancelled:
                deliver(packed)
        worker.close()
