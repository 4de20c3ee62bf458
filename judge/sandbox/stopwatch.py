"""Times another process: what it computes and what it sleeps, but not its wait for a core."""

import os
import time

_PROCESS_CPU_CLOCK = 2
_PLAINLY_BUSY, _SHORT_CALL = 0.0005, 0.05  # Such a call is not worth a look at its threads.


def read_process_file(pid: int, name: str) -> bytes:
    descriptor = os.open(f"/proc/{pid}/{name}", os.O_RDONLY)
    try:
        return os.read(descriptor, 4096)
    finally:
        os.close(descriptor)


def peak_resident_bytes(pid: int) -> int:
    lines = read_process_file(pid, "status").split(b"\n")
    sizes = [int(line.split()[1]) for line in lines if line.startswith((b"VmHWM", b"VmRSS"))]
    return max(sizes, default=0) << 10


def state_of(pid: int, thread: int | str) -> bytes:
    """The kernel's letter for it, which is X once it has gone."""
    try:
        return read_process_file(pid, f"task/{thread}/stat").rpartition(b") ")[2][:1]
    except (FileNotFoundError, ProcessLookupError):
        return b"X"


def cpu_seconds(pid: int) -> float:
    """In all of a process's threads. Raises OSError once it has gone."""
    return time.clock_gettime((~pid << 3) | _PROCESS_CPU_CLOCK)  # As clock_getcpuclockid(3) does.


class Stopwatch:
    """Times one request to a child, from outside."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._started = self._sampled = time.monotonic()
        self._cpu_at_start = self._cpu_at_sample = cpu_seconds(self._pid)
        self.asleep = 0.0
        self.threads = 1

    @property
    def cpu(self) -> float:
        return cpu_seconds(self._pid) - self._cpu_at_start

    @property
    def wall(self) -> float:
        return time.monotonic() - self._started

    def sample(self) -> float:
        """The time since the last sample that the process seems to have slept."""
        now, cpu = time.monotonic(), cpu_seconds(self._pid)
        idle = (now - self._sampled) - (cpu - self._cpu_at_sample)
        self._sampled, self._cpu_at_sample = now, cpu
        if idle < _PLAINLY_BUSY and now - self._started < _SHORT_CALL:
            return 0.0
        tasks = os.listdir(f"/proc/{self._pid}/task")
        self.threads = len(tasks)
        return 0.0 if any(map(self._wants_to_run, tasks)) else max(idle, 0.0)

    def _wants_to_run(self, task: str) -> bool:
        # D waits for the disk, which is not the program's doing.
        return state_of(self._pid, task) in (b"R", b"D")
