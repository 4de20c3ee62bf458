"""Makes the interpreter ordinary for a submission, and the same on every run."""

import _thread
import os
import random
import site
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from judge.sandbox.inside.wire import THREAD_STACK_BYTES

_SEED = int(os.environ.get("PYTHONHASHSEED", "0"))


def prepare(preloads: Sequence[str]) -> None:
    site.setquit()
    _thread.stack_size(THREAD_STACK_BYTES)
    for stream in (sys.stdout, sys.stderr):
        # By the line, so that prints survive a crash.
        stream.reconfigure(  # type: ignore[union-attr]
            encoding="utf-8", errors="backslashreplace", line_buffering=True
        )
    _fix_unseeded_generators()
    sys.meta_path.insert(0, _ThreadLocks())
    if preloads:
        _load_numpy(preloads)
    sys.dont_write_bytecode = True


def prepare_matplotlib(cache_folder: str) -> None:
    """Matplotlib will not load without a folder to write its list of fonts to."""
    import threading

    os.environ["MPLCONFIGDIR"] = os.path.join(cache_folder, "matplotlib")
    __import__("matplotlib.pyplot")
    for thread in threading.enumerate()[1:]:  # Only a process with one thread can be confined.
        thread.join()


def reseed() -> None:
    random.seed(_SEED)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(_SEED)


def _fix_unseeded_generators() -> None:
    """`Random()` and `default_rng()` take their entropy from the global, seeded generator."""
    seed = random.Random.seed

    def seed_repeatably(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, random.getrandbits(64) if a is None else a, version)

    random.Random.seed = seed_repeatably  # type: ignore[method-assign]


def _load_numpy(modules: Sequence[str]) -> None:
    import numpy

    for name in modules:
        __import__(name)
    if generators := sys.modules.get("numpy.random.bit_generator"):
        vars(generators)["randbits"] = random.getrandbits
    # BLAS reserves its buffers on first use, and would charge them to the submission.
    numpy.ones((128, 128)) @ numpy.ones((128, 128))


class _ThreadLocks:
    """Gives `multiprocessing` the locks of `threading`.

    Its own are files in /dev/shm, and even its ThreadPool creates them.
    """

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name != "multiprocessing.synchronize":
            return None
        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        import threading

        def without_context(factory: Any) -> Any:
            return lambda *arguments, ctx=None: factory(*arguments)

        for name in ("Lock", "RLock", "Semaphore", "BoundedSemaphore", "Condition", "Event"):
            setattr(module, name, without_context(getattr(threading, name)))
