"""The submission's side of the bridge. It holds nothing that the tests did not pass to it."""

import builtins
import logging
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from importlib import import_module
from os import chdir, environ
from time import process_time
from types import ModuleType
from typing import Any, NoReturn

from judge.sandbox.inside import ipython
from judge.sandbox.inside.bridge import REAL_BUILTINS
from judge.sandbox.inside.bridge.copies import plain_copy
from judge.sandbox.inside.bridge.folder import SharedFolder
from judge.sandbox.inside.bridge.side import Side
from judge.sandbox.inside.executor import Executor
from judge.sandbox.inside.wire import value_reply

__builtins__ = REAL_BUILTINS


def converse(executor: Executor, _first: bytes) -> NoReturn:
    _SubmissionSide(executor).serve()


class _LogKeeper(logging.Handler):
    def __init__(self, keep: Callable[[tuple[Any, ...]], None]) -> None:
        super().__init__()
        self._keep = keep

    def emit(self, record: logging.LogRecord) -> None:
        self._keep((record.name, record.levelno, record.getMessage(), record.lineno))


class _SubmissionSide(Side):
    def __init__(self, executor: Executor) -> None:
        self._executor, self._scripts = executor, executor.scripts
        assert self._scripts.workspace
        self._workspace, options = self._scripts.workspace, self._scripts.options
        self._workspace.begin(None)
        super().__init__(SharedFolder(options.get("files", {})), is_tests=False)
        self._module = sys.modules["submission"]
        self._is_loaded, self._started = "is_loaded" in options, process_time()
        self._seconds = 0.0  # What it computed since the last message, without the bridge.
        self._has_taken_output = False
        self._originals: dict[tuple[str, str], Any] = {}
        self._warnings: list[tuple[Any, ...]] = []
        warnings.simplefilter("always")
        warnings.showwarning = lambda *facts: self._warnings.append((str(facts[0]), *facts[1:4]))

        self._records: list[tuple[Any, ...]] = []
        logging.root.addHandler(_LogKeeper(self._records.append))

    def serve(self) -> NoReturn:
        message = b""
        while True:
            with self._lock:
                _, *request = self._cross(message)
            message = self._answer(*request)

    def find(self, module: str, name: str) -> Any:
        if (module, name) in self._originals:
            return self._originals[module, name]
        with suppress(ImportError, AttributeError):
            is_shared = module in self._scripts.options["shared_helpers"]
            if is_shared or module.partition(".")[0] in (*sys.stdlib_module_names, *sys.modules):
                return reduce(getattr, filter(None, name.split(".")), import_module(module))
        return None

    def _act(self, action: str, target: Any, *arguments: Any) -> Any:
        if action == "run":
            return self._run(*arguments)
        if action == "program":
            return self._run_program(*arguments)
        if action == "plain":
            return plain_copy(target)
        if action == "names":
            return {name: value for name, value in vars(target).items() if name[:2] != "__"}
        if action == "evaluate":
            names = {self._scripts.options["module"]: self._module} | vars(self._module)
            return eval(compile(arguments[0], "<string>", arguments[1]), names)
        return super()._act(action, target, *arguments)

    def _run(self, name: str, is_reload: bool) -> ModuleType:
        """The first import finds the file loaded, if the problem has it loaded beforehand."""
        is_import = name != "__main__"
        if is_import and self._is_loaded:
            self._is_loaded = False
            return self._module
        module = self._module if is_reload else ModuleType(name)
        vars(module).update(__file__=self._scripts.options["filename"], get_ipython=ipython.Ignored)
        vars(module)["__builtins__"] = builtins  # Not the copy that this file uses.
        if is_import:
            self._module = sys.modules[self._scripts.options["module"]] = module
        exec(self._scripts.main, vars(module))
        return module

    def _run_program(self, stdin: str, argv: list[str]) -> tuple[Any, ...]:
        """Its output, its errors and its exit status."""
        options, own_argv = self._scripts.options, sys.argv
        self._workspace.give_input(stdin, argv)
        try:
            name = f"{options['module']}.py"
            status, _ = self._workspace.run_program(self._scripts.main, name, ())
        except MemoryError:
            raise
        except Exception as error:
            status = 1
            sys.stderr.write(
                f"Traceback (most recent call last):\n{type(error).__name__}: {error}\n"
            )
        printed, sys.argv = self._workspace.take_output(), own_argv
        self._workspace.give_input("", [])
        self._has_taken_output = True
        return *printed, status

    def _written(self, *body: Any) -> bytes:
        self._seconds = process_time() - self._started
        return super()._written(*body)

    def _cross(self, message: bytes) -> Any:
        body = self._read(self._executor.exchange(value_reply(message, self._seconds)))
        self._started = process_time()
        return body

    def _describe(self, error: BaseException) -> bytes:
        return self._executor.describe(error)

    def _news(self) -> tuple[Any, ...]:
        warned, self._warnings = tuple(self._warnings), []
        logged, self._records[:] = tuple(self._records), []
        printed = ("", "") if self._has_taken_output else self._workspace.take_output()
        self._has_taken_output = False
        return *printed, warned, logged

    def _take_news(self, *news: Any) -> None:
        patches, seeds, settings, levels = news
        for name, level in levels:
            logging.getLogger(name).setLevel(level)
        for module, name, *value in patches:
            owner = self.find(module, "")
            original = self._originals.setdefault((module, name), getattr(owner, name, None))
            if owner:
                setattr(owner, name, value[0] if value else original)
        for module, *arguments in seeds:
            import_module(module).seed(*arguments)
        if settings:
            folder, sys.argv, variables = settings[0], list(settings[1]), dict(settings[2])
            environ.clear()
            environ.update(variables)
            with suppress(OSError):
                chdir(folder)
