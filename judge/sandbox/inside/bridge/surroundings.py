"""Notices what tests change in their own process that the submission should see in its own."""

import logging
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from os import environ, getcwd
from typing import Any

from judge.sandbox.inside.bridge import REAL_BUILTINS

__builtins__ = REAL_BUILTINS
_ALWAYS_WATCHED = ("builtins", "os", os.path.__name__, "time", "random")
_OF_SYS = ("stdin", "exit")


class Surroundings:
    """Patches to modules, seeds, the folder, the command line, the environment and log levels."""

    def __init__(self, modules: Sequence[str]) -> None:
        self._namespaces: dict[str, dict[str, Any]] = {}
        self._seeds: list[tuple[Any, ...]] = []
        for name in (*_ALWAYS_WATCHED, *modules):
            with suppress(Exception):  # Some of the names are not modules.
                self._namespaces[name] = vars(import_module(name))
        self._namespaces.pop("sys", None)
        for name in {"random", "numpy.random"} & sys.modules.keys():
            self._pass_seeds_on(name)
        self._originals = {name: space.copy() for name, space in self._current()}
        self.start_again()

    def start_again(self) -> None:
        """For a new process of the submission, which knows of no change yet."""
        self._sent, self._settings = self._originals.copy(), tuple[Any, ...]()
        self._levels: dict[str, int] = {}
        self._seeds.clear()

    def changes(self) -> tuple[Any, ...]:
        # pytest's variables name the test, with its parameters.
        variables = tuple(one for one in environ.items() if not one[0].startswith("PYTEST_"))
        settings, seeds = (getcwd(), tuple(sys.argv), variables), tuple(self._seeds)
        is_new, self._settings = settings != self._settings, settings
        self._seeds.clear()
        return tuple(self._patches()), seeds, settings * is_new, tuple(self._new_levels())

    def _new_levels(self) -> Iterator[tuple[str, int]]:
        for name, logger in (("root", logging.root), *logging.root.manager.loggerDict.items()):
            if (level := getattr(logger, "level", 0)) != self._levels.get(name, 0):
                self._levels[name] = level
                yield name, level

    def _current(self) -> list[tuple[str, dict[str, Any]]]:
        own = {name: getattr(sys, name) for name in _OF_SYS}
        if type(sys.stdin).__module__.startswith("_pytest"):
            own["stdin"] = sys.__stdin__
        return [*self._namespaces.items(), ("sys", own)]

    def _patches(self) -> Iterator[tuple[Any, ...]]:
        """A name with its new value, or alone once it has its own again."""
        for module, namespace in self._current():
            sent, originals = self._sent[module], self._originals[module]
            with suppress(ValueError):
                if namespace == sent:
                    continue
            self._sent[module] = namespace.copy()
            for name, original in originals.items():
                value = namespace.get(name, original)
                if value is not sent.get(name, original) and name[0] != "_":
                    yield (module, name) if value is original else (module, name, value)

    def _pass_seeds_on(self, module: str) -> None:
        seed = sys.modules[module].seed

        def seed_both(*arguments: Any, **keywords: Any) -> None:
            seed(*arguments, **keywords)
            self._seeds[:] = [one for one in self._seeds if one[0] != module]
            self._seeds.append((module, *arguments, *keywords.values()))

        vars(sys.modules[module])["seed"] = seed_both
