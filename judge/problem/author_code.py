"""Loads the author's filters, strategies and generators, which run unconfined."""

import os
import sys
from types import ModuleType
from typing import Any

from judge import cache
from judge.errors import ProblemCodeError
from judge.problem.model import Problem, split_code


class AuthorCode:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._modules: dict[str, ModuleType] = {}
        self.made_from: dict[str, str] = {}  # The digests of the files that these imported.

    def get(self, reference: str, default_name: str) -> Any:
        filename, name = split_code(reference, default_name)
        if filename not in self._modules:
            self._modules[filename] = self._run(filename)
        if not hasattr(self._modules[filename], name):
            raise ProblemCodeError(f"{self._path(filename)} does not define `{name}`")
        return getattr(self._modules[filename], name)

    def failure(self, reference: str, error: BaseException) -> ProblemCodeError:
        import traceback

        path = self._path(split_code(reference, "")[0])
        lines = [
            at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == path
        ]
        where = f"{path}:{lines[-1]}" if lines else path
        return ProblemCodeError(f"{where}: {type(error).__name__}: {error}")

    def _path(self, filename: str) -> str:
        return os.path.abspath(self._problem.path_of(filename))

    def _run(self, filename: str) -> ModuleType:
        path = self._path(filename)
        module = ModuleType(f"judge_author_{cache.digest(path)[:12]}")
        module.__file__ = path
        sys.modules[module.__name__] = module
        known, search_path = set(sys.modules), sys.path[:]
        # Code that several problems share can sit beside their folders.
        sys.path[:] = [os.path.dirname(path), *sys.path, os.path.dirname(self._problem.folder)]
        writes_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        try:
            exec(compile(self._problem.sources[filename], path, "exec"), vars(module))
        except (Exception, SystemExit) as error:
            raise self.failure(filename, error) from None
        finally:
            added = [os.path.abspath(folder) for folder in sys.path if folder not in search_path]
            added += [os.path.dirname(path), os.path.dirname(self._problem.folder)]
            sys.path[:], sys.dont_write_bytecode = search_path, writes_bytecode
            self._forget(set(sys.modules) - known, added)
        return module

    def _forget(self, names: set[str], folders: list[str]) -> None:
        """Another problem may have a neighbour of the same name."""
        for name in names:
            file = os.path.abspath(getattr(sys.modules[name], "__file__", None) or os.sep)
            package = name.partition(".")[0]
            if file.startswith(tuple(os.path.join(folder, package) for folder in folders)):
                self.made_from[file] = cache.digest_file(file)
                del sys.modules[name]
