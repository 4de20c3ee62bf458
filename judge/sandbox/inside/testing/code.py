"""Decides where code runs. The tests run here, and the submission's code only in its own process.

On disk the tests' files are empty, so that nothing which they lend out can read them.
"""

import ast
import builtins
import linecache
import os
import pickle
import runpy
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from itertools import accumulate
from types import CodeType, ModuleType
from typing import Any, NoReturn

from _pytest.assertion.rewrite import rewrite_asserts

from judge.sandbox.inside.bridge.handles import is_handle, is_sent_on
from judge.sandbox.inside.bridge.tests_side import TestsSide

_HOOK = "__run_submission__"
_RUN_ELSEWHERE = compile(f"globals().update({_HOOK}(__name__))", "<submission>", "exec")


class TestsCode:
    """Takes over the loading of every Python file in the working folder."""

    side: TestsSide

    def __init__(self, sources: dict[str, str], names: list[str], imports: list[str]) -> None:
        """`names` are those that the reference defines, and `imports` its import statements."""
        self._folder, self._names, self._imports = os.getcwd(), names, imports
        self._sources = {os.path.abspath(name): text for name, text in sources.items()}
        self._compiled: dict[str, CodeType] = {}
        self._loaded: set[str] = set()
        get_code, exec_module = SourceFileLoader.get_code, SourceFileLoader.exec_module

        def own_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            path = os.path.abspath(loader.path)
            if path in self._sources:
                return self._code_of(path)
            return _RUN_ELSEWHERE if self._is_inside(path) else get_code(loader, name)

        def own_execution(loader: SourceFileLoader, module: ModuleType) -> None:
            path = os.path.abspath(loader.path)
            if self._is_inside(path):
                # With its packages, since one that has no __init__.py does not come this way.
                self._loaded.update(accumulate(module.__name__.split("."), "{}.{}".format))
            if path in self._sources:
                vars(module).update(eval=self._evaluator(eval), exec=self._evaluator(exec))
            elif self._is_inside(path):
                return self._stand_in(module)
            return exec_module(loader, module)

        for name, method in (("get_code", own_code), ("exec_module", own_execution)):
            setattr(SourceFileLoader, name, method)
        vars(builtins)[_HOOK] = self._run
        vars(runpy)["run_path"] = lambda _, init_globals=None, run_name=None: self._run(run_name)
        vars(pickle).update(load=_refuse_pickle, loads=_refuse_pickle)

    def start_again(self, side: TestsSide, filename: str, source: str) -> None:
        self.side = side
        while self._loaded:
            sys.modules.pop(self._loaded.pop(), None)
        for path, text in (*self._sources.items(), (filename, source)):
            linecache.cache[path] = len(text), None, text.splitlines(True), path

    def is_test_file(self, path: str) -> bool:
        return path in self._sources

    def _is_inside(self, path: str) -> bool:
        return path.startswith(self._folder + os.sep)

    def _code_of(self, path: str) -> CodeType:
        if path not in self._compiled:
            tree = ast.parse(self._sources[path], path)
            rewrite_asserts(tree, self._sources[path].encode(), path)
            self._compiled[path] = compile(tree, path, "exec", dont_inherit=True)
        return self._compiled[path]

    def _run(self, name: str | None) -> Any:
        return self.side.ask("names", self.side.ask("run", None, name or "<run_path>", False))

    def _evaluator(self, real: Any) -> Callable[..., Any]:
        """As in `eval(repr(x))`, text that the tests do not hold may be the submission's."""

        def evaluate(text: Any, *namespaces: Any) -> Any:
            if type(text) is not str or not any(text in one for one in self._sources.values()):
                return self.side.ask("evaluate", None, text, real.__name__)
            caller = sys._getframe(1)
            return real(text, *namespaces or (caller.f_globals, caller.f_locals))

        return evaluate

    def _imported(self) -> dict[str, Any]:
        namespace: dict[str, Any] = {}
        for statement in self._imports:
            with suppress(ImportError):
                exec(statement, namespace)
        return namespace

    def _stand_in(self, module: ModuleType) -> None:
        side, code = self.side, self
        real = side.ask("run", None, module.__name__, type(module) is not ModuleType)

        class StandIn(ModuleType):
            def __getattr__(self, name: str) -> Any:
                if name == "__all__":
                    return code._star_names(self, real)
                if not is_sent_on(name):
                    raise AttributeError(name)
                value = side.ask("get", real, name)
                # As in `patch("dice.random.randint")`, which the surroundings then pass on.
                is_module = is_handle(value) and value.__class__ is ModuleType
                return code._imported().get(name, value) if is_module else value

            def __setattr__(self, name: str, value: Any) -> None:
                if is_sent_on(name):
                    side.ask("set", real, name, value)
                else:
                    super().__setattr__(name, value)

            def __delattr__(self, name: str) -> None:
                side.ask("delete", real, name)

            def __dir__(self) -> Any:
                return dir(real)

            __dict__ = property(lambda _: side.ask("names", real))
            __doc__ = property(lambda _: side.ask("get", real, "__doc__"))

        module.__class__ = StandIn

    def _star_names(self, module: ModuleType, real: Any) -> list[str]:
        """`import *` must not let a submission replace `len`, or a module that the tests use."""
        imported = {name: one for name, one in self._imported().items() if name[0] != "_"}
        for name, value in imported.items():
            ModuleType.__setattr__(module, name, value)
        return [*imported, *set(dir(real)).intersection(self._names)]


def _refuse_pickle(*_: object, **__: object) -> NoReturn:
    raise PermissionError("a test cannot load a pickle, since that could run the submission's code")
