"""How many cores this process may use."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def usable_cores() -> set[int]:
    return (
        os.sched_getaffinity(0)
        if hasattr(os, "sched_getaffinity")
        else {*range(os.cpu_count() or 1)}
    )


def default_jobs(root: str = "/") -> int:
    """One for each core, or fewer under a container's CPU quota."""
    return min([len(usable_cores()), *map(math.ceil, _quotas(Path(root)))])


def _quotas(root: Path) -> Iterator[float]:
    """In cores, for this process's control group and each one above it."""
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, group = line.split(":", 2)
            if controllers and "cpu" not in controllers.split(","):
                continue
            files = ("cpu.cfs_quota_us", "cpu.cfs_period_us") if controllers else ("cpu.max",)
            own = Path(group.lstrip("/"))
            for level in (own, *own.parents):
                folder = root / "sys/fs/cgroup" / ("cpu" if controllers else "") / level
                with suppress(OSError, ValueError):  # No quota is written `max` or -1.
                    texts = " ".join((folder / name).read_text() for name in files)
                    quota, period = map(int, texts.split())
                    yield from [quota / period] * (quota > 0)
