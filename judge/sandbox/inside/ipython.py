"""Stands in for the names that IPython gives to a notebook. They print, or do nothing."""

import builtins
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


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
    sys.meta_path.append(_Modules())


class _Modules:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] != "IPython" or path:  # The real one has a path.
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        def attribute(name: str) -> Any:
            if name.startswith("__"):
                raise AttributeError(name)
            return Ignored

        # Libraries ask `get_ipython` whether they are in a notebook.
        names: dict[str, Any] = {"__getattr__": attribute, "get_ipython": lambda: None}
        names["display"] = display
        names |= dict.fromkeys(("clear_output", "HTML", "Image", "Latex", "Markdown"), Ignored)
        vars(module).update(names)
        if module.__name__ == "IPython":
            __import__("IPython.display")  # Here, `display` is that module.
