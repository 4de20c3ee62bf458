"""Stands in for gradescope-utils, so that suites written with it run where it is not installed."""

import os
import sys
from collections.abc import Callable, Iterable
from functools import wraps
from types import ModuleType
from typing import Any

_PACKAGE = "gradescope_utils.autograder_utils"
Decorator = Callable[[Any], Any]


def _marking(name: str) -> Callable[..., Decorator]:
    def marker(val: Any = True, *_: Any) -> Decorator:
        return lambda test: setattr(test, f"__{name}__", val) or test  # type: ignore[func-returns-value]

    return marker


def _giving(keyword: str, attribute: str, test: Any) -> Any:
    """The test, given a function that keeps a value under this attribute."""

    @wraps(test)
    def wrapper(*arguments: Any, **keywords: Any) -> Any:
        return test(
            *arguments, **keywords | {keyword: lambda value: setattr(wrapper, attribute, value)}
        )

    return wrapper


def _partial_credit(weight: float) -> Decorator:
    return lambda test: _giving("set_score", "__score__", _marking("weight")(weight)(test))


def _leaderboard(column_name: str, sort_order: str = "desc") -> Decorator:
    return lambda test: _giving("set_leaderboard_value", "__leaderboard_value__", test)


def _missing_files(paths: Iterable[str], base: str = "") -> list[str]:
    return [path for path in paths if not os.path.isfile(path)]


def install() -> None:
    marks = {
        name: _marking(name) for name in ("weight", "number", "visibility", "hide_errors", "tags")
    }
    modules: dict[str, dict[str, Any]] = {
        "gradescope_utils": {},
        _PACKAGE: {},
        f"{_PACKAGE}.decorators": {
            **marks,
            "partial_credit": _partial_credit,
            "leaderboard": _leaderboard,
        },
        f"{_PACKAGE}.files": {"check_submitted_files": _missing_files},
        f"{_PACKAGE}.json_test_runner": {"JSONTestRunner": None},  # pytest is the runner.
    }
    for name, members in modules.items():
        sys.modules[name] = module = ModuleType(name)
        vars(module).update(members, __path__=[])
        parent, _, own = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], own, module)
