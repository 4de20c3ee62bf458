"""Stands in for the names that IPython gives to a notebook. They print, or do nothing."""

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
    sys.meta_path.append(Importer(_find, lambda _: True))


def _find(name: str) -> Fill | None:
    is_real = hasattr(sys.modules.get("IPython"), "__file__")
    return _fill if name.partition(".")[0] == "IPython" and not is_real else None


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
