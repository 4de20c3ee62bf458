"""Stands in for what IPython and otter give to a notebook. It prints, or does nothing."""

import builtins
import sys
from types import ModuleType
from typing import Any

from judge.sandbox.inside.importer import Fill, Importer


class Ignored:
    """Takes any call or attribute, as `get_ipython()` and `HTML(...)` need."""

    def __init__(self, *_: object, **__: object) -> None:
        pass

    def __call__(self, *_: object, **__: object) -> "Ignored":
        return self

    def __getattr__(self, name: str) -> "Ignored":
        if name.startswith("__"):
            raise AttributeError(name)
        return self


def display(*values: object, **_: object) -> None:
    for value in values:
        if not isinstance(value, Ignored):
            print(repr(value))


def install() -> None:
    vars(builtins)["display"] = display
    vars(sys.modules["judge"])["check"] = Ignored  # A handout's notebook calls it.
    sys.meta_path.append(Importer(_find, lambda _: True))


def _find(name: str) -> Fill | None:
    package = name.partition(".")[0]
    is_real = hasattr(sys.modules.get(package), "__file__")
    return _fill if package in ("IPython", "otter") and not is_real else None


def _fill(module: ModuleType) -> None:
    def attribute(name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return Ignored

    # Libraries ask `get_ipython` whether they are in a notebook.
    vars(module).update(__getattr__=attribute, get_ipython=lambda: None, display=display)
    outputs = "clear_output", "HTML", "Image", "Latex", "Markdown"
    vars(module).update(dict.fromkeys(outputs, Ignored))
    if module.__name__ == "IPython":
        __import__("IPython.display")  # Here, `display` is that module.
