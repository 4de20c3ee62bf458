"""Runs in the sandbox: loads the author's filters, strategies and generators."""

import os
import pickle
import sys
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from random import Random
from types import ModuleType
from typing import Any

from judge.base.errors import InputError, JudgeError, ProblemCodeError
from judge.model import Problem, split_code
from judge.sandbox.inside.importer import Fill, Importer
from judge.values.codec import decode, encode


class AuthorCode:
    """Calls the author's functions directly. Outside the sandbox, `ConfinedCode` does its job."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._modules: dict[str, ModuleType] = {}

    def filter_complaint(self, reference: str, arguments: Sequence[Any]) -> str | None:
        accepts = self.get(reference, "accept")
        try:
            answer = accepts(*decode(encode(list(arguments)), revive=True))
            if answer is None:
                raise TypeError("a filter returns True, False or a sentence, not None")
            if isinstance(answer, str):
                return answer or f"{reference} rejects it"
            return None if answer else f"{reference} rejects it"
        except Exception as error:
            raise self.failure(reference, error) from None

    def generate(self, reference: str, rng: Random, sizes: dict[str, int]) -> Any:
        generate = self.get(reference, "generate")
        try:
            drawn = generate(rng, **sizes)
            return drawn if isinstance(drawn, str | dict) else as_arguments(drawn)
        except Exception as error:
            raise self.failure(reference, error) from None

    def get(self, reference: str, default_name: str) -> Any:
        filename, name = split_code(reference, default_name)
        if filename not in self._modules:
            self._modules[filename] = self._run(filename)
        if not hasattr(self._modules[filename], name):
            raise ProblemCodeError(f"{self._path(filename)} does not define `{name}`")
        return getattr(self._modules[filename], name)

    def failure(self, reference: str, error: BaseException) -> ProblemCodeError:
        path = self._path(split_code(reference, "")[0])
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == path]
        where = f"{path}:{lines[-1]}" if lines else path
        message = f"{where}: {type(error).__name__}: {error}"
        if isinstance(error, PermissionError):
            message += ". A problem's Python may only read its own folder and installed packages"
        return ProblemCodeError(message)

    def _path(self, filename: str) -> str:
        return self.problem.path_of(filename)

    def _run(self, filename: str) -> ModuleType:
        """Leaves no module of the author's behind: another file may mean another by its name."""
        path = self._path(filename)
        module = ModuleType("judge_author")
        module.__file__ = path
        sources = {self._path(name): text for name, text in self.problem.sources.items()}
        folders = os.path.dirname(path), os.path.dirname(self.problem.folder)
        beside, above = (_local_modules(folder, sources) for folder in folders)
        known, search_path, finders = set(sys.modules), sys.path[:], sys.meta_path[:]
        sys.modules[module.__name__] = module
        sys.path.insert(0, folders[0])
        sys.meta_path[:] = [beside, *finders, above]
        try:
            exec(compile(sources[path], path, "exec"), vars(module))
        except (Exception, SystemExit) as error:
            raise self.failure(filename, error) from None
        finally:
            sys.path[:], sys.meta_path[:] = search_path, finders
            del sys.modules[module.__name__]
            for name in set(sys.modules) - known:
                homes = tuple(os.path.join(one, name.partition(".")[0]) for one in folders)
                if (getattr(sys.modules[name], "__file__", None) or "").startswith(homes):
                    del sys.modules[name]
        return module


def _local_modules(folder: str, sources: dict[str, str]) -> Importer:
    """Imports the modules under one folder from the texts that were read with the problem."""

    def is_package(name: str) -> bool:
        return any(file.startswith(os.path.join(folder, *name.split("."), "")) for file in sources)

    def fill(file: str, module: ModuleType) -> None:
        module.__file__ = file
        exec(compile(sources.get(file, ""), file, "exec"), vars(module))

    def find(name: str) -> Fill | None:
        stem = os.path.join(folder, *name.split("."))
        file = f"{stem}/__init__.py" if is_package(name) else f"{stem}.py"
        return partial(fill, file) if is_package(name) or file in sources else None

    return Importer(find, is_package)


def as_arguments(drawn: object) -> list[Any]:
    if not isinstance(drawn, list | tuple):
        raise TypeError("a strategy or generator must give a tuple of all the arguments")
    return list(drawn)


def ask_filter(code: AuthorCode, reference: str, arguments: list[Any]) -> str | None:
    return code.filter_complaint(reference, arguments)


def ask_generator(code: AuthorCode, reference: str, seed: int, sizes: dict[str, int]) -> Any:
    return code.generate(reference, Random(seed), sizes)


def task_runner(packed_problem: bytes) -> Callable[..., list[Any]]:
    """The function that `ConfinedCode` calls. It gives an error's name, an answer and the files
    in the problem's folder that were opened."""
    code = AuthorCode(pickle.loads(packed_problem))
    opened: set[str] = set()

    def note_opening(event: str, details: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(details[0], str | os.PathLike):
            path = os.path.abspath(details[0])
            if path.startswith(code.problem.folder + os.sep) and "-packages" not in path:
                opened.add(path)

    def run_task(module: str, function: str, *arguments: object) -> list[Any]:
        try:
            return ["", getattr(import_module(module), function)(code, *arguments), sorted(opened)]
        except (InputError, JudgeError) as error:
            return [type(error).__name__, str(error), []]

    sys.addaudithook(note_opening)
    sys.stdout = sys.stderr = _Silence()
    return run_task


class _Silence:
    """Takes the author's prints, which would count towards the limit on output."""

    def write(self, text: str) -> int:
        return len(text)

    def flush(self) -> None:
        return None
