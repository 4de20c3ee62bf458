"""Makes the interpreter ordinary for a submission, and the same on every run."""

import _thread
import os
import random
import site
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.machinery import PathFinder
from types import ModuleType
from typing import Any

from judge.sandbox.inside.importer import Fill, importer_of
from judge.sandbox.inside.wire import THREAD_STACK_BYTES

_ONLY_FOR_SOME_PROBLEMS = ("judge.sandbox.inside.forbid",)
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
    modules = {name: _read_for_later(name) for name in _ONLY_FOR_SOME_PROBLEMS}
    modules["multiprocessing.synchronize"] = _fill_with_thread_locks
    sys.meta_path.insert(0, importer_of(modules))
    if of_numpy := [name for name in preloads if name.partition(".")[0] == "numpy"]:
        _load_numpy(of_numpy)
    sys.dont_write_bytecode = True


def preload(modules: Sequence[str]) -> None:
    """Some of the names may be a module's classes, and not modules."""
    for name in modules:
        with suppress(Exception):
            import_module(name)


def prepare_matplotlib(cache_folder: str) -> None:
    """Matplotlib will not load without a folder to write its list of fonts to."""
    os.environ["MPLCONFIGDIR"] = os.path.join(cache_folder, "matplotlib")
    import_module("matplotlib.pyplot")
    # Only a process with one thread can be confined.
    for thread in sys.modules["threading"].enumerate()[1:]:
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
    numpy, *_ = map(import_module, modules)
    if generators := sys.modules.get("numpy.random.bit_generator"):
        vars(generators)["randbits"] = random.getrandbits
    # BLAS reserves its buffers on first use, and would charge them to the submission.
    numpy.ones((128, 128)) @ numpy.ones((128, 128))


def _fill_with_thread_locks(module: ModuleType) -> None:
    """`multiprocessing`'s own locks are files in /dev/shm, and even its ThreadPool creates them."""

    def without_context(factory: Any) -> Any:
        return lambda *arguments, ctx=None: factory(*arguments)

    for name in ("Lock", "RLock", "Semaphore", "BoundedSemaphore", "Condition", "Event"):
        setattr(module, name, without_context(getattr(import_module("threading"), name)))


def _read_for_later(name: str) -> Fill:
    """Reads a module of this folder now, since a confined process cannot. It runs on import."""
    loader: Any = getattr(PathFinder.find_spec(name, [os.path.dirname(__file__)]), "loader")  # noqa: B009
    code = loader.get_code(name)
    return lambda module: exec(code, vars(module))
