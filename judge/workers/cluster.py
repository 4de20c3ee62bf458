"""Workers on a Dask cluster. Each of its threads keeps a worker process, as a local one does."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from judge.base.errors import InputError, JudgeError
from judge.model import Job
from judge.store.packing import PackedResult, judge_error
from judge.workers.local import QueuedJob
from judge.workers.worker import Worker

_SECONDS_TO_CONNECT = 15
_on_this_thread = threading.local()


@contextmanager
def cluster_pool(
    address: str, suites: Mapping[str, bytes]
) -> Iterator[tuple[int, Callable[[QueuedJob], None]]]:
    """Gives the number of threads in the cluster, and a function that starts a job."""
    try:
        import distributed
    except ImportError:
        raise InputError("--cluster needs Dask: install judge with its `cluster` extra") from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except ValueError as error:
        raise InputError(f"--cluster {address}: {error}") from None
    except (OSError, TypeError, RuntimeError) as error:
        raise JudgeError(f"{address}: cannot reach the Dask scheduler: {error}") from None
    shipped: dict[str, Any] = {}
    running = set()  # Dask drops a task that nobody holds.

    def finish(deliver: Callable[[PackedResult], None], future: Any) -> None:
        running.discard(future)
        try:
            packed = future.result()
        except BaseException as error:
            packed = judge_error(f"the cluster failed: {type(error).__name__}: {error}")
        deliver(packed)

    def start(queued: QueuedJob) -> None:
        job, deliver = queued
        if job.suite not in shipped:  # A task, unlike scattered data, outlives its worker.
            shipped[job.suite] = client.submit(bytes, suites[job.suite], pure=False)
        future = client.submit(partial(_judge, job), shipped[job.suite], pure=False)
        running.add(future)
        future.add_done_callback(partial(finish, deliver))

    with client:
        try:
            client.wait_for_workers(1, timeout=2 * _SECONDS_TO_CONNECT)
        except TimeoutError:
            raise JudgeError(
                f"{address}: the scheduler has no workers: start `dask worker`"
            ) from None
        yield sum(client.nthreads().values()), start


def _judge(job: Job, suite: bytes) -> PackedResult:
    if not hasattr(_on_this_thread, "worker"):
        _on_this_thread.worker = Worker()
    worker: Worker = _on_this_thread.worker
    return worker.judge(job, suite)
