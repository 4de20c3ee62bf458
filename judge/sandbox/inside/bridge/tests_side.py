"""The tests' side of the bridge. It trusts nothing that arrives."""

import logging
import sys
import warnings
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import reduce
from os import urandom
from types import CodeType
from typing import Any

from judge.sandbox.inside.bridge import REAL_BUILTINS
from judge.sandbox.inside.bridge.copies import COPIERS, name_of
from judge.sandbox.inside.bridge.exports import built_in_base
from judge.sandbox.inside.bridge.folder import SharedFolder
from judge.sandbox.inside.bridge.handles import LABELS, OPERATORS, SPECIALS, ClassHandle, is_handle
from judge.sandbox.inside.bridge.side import Side
from judge.sandbox.inside.bridge.surroundings import Surroundings

__builtins__ = REAL_BUILTINS
_NEVER_NAMED = ("unittest", "doctest", "bdb")  # Their exceptions skip a test, or stop the run.


class BrokenBridgeError(BaseException):
    """The submission sent what is not a message, or has gone. No test can pass after that."""


class TestsSide(Side):
    """One run of the tests against one process of a submission."""

    def __init__(
        self,
        exchange: Callable[[bytes], bytes],
        folder: SharedFolder,
        surroundings: Surroundings,
        libraries: Collection[str],
    ) -> None:
        """`libraries` are the top-level modules that both sides can import."""
        super().__init__(folder, is_tests=True)
        self._exchange, self._surroundings, self._libraries = exchange, surroundings, libraries
        surroundings.start_again()
        self.is_broken = False
        self.origins: dict[
            int, bytes
        ] = {}  # Where the submission raised each exception, by its id.
        # The families of operator that may put a test's value to a handle. None allows them all.
        self.allowed: Collection[str] | None = None
        self.used: set[str] = set()

    def find(self, module: str, name: str) -> Any:
        package = module.partition(".")[0]
        with suppress(KeyError, AttributeError):
            if package in self._libraries and package not in _NEVER_NAMED:
                return reduce(getattr, filter(None, name.split(".")), sys.modules[module])
        return None

    def operate(self, name: str, target: Any, arguments: Any, keywords: dict[str, Any]) -> Any:
        """An object that equals everything must not pass for an answer."""
        family = OPERATORS.get(name)
        if name in ("__iter__", "__getitem__"):  # They can stand in for `__contains__`.
            self.used.add("in")
        if family and arguments and not is_handle(arguments[0]) and type(target) is not ClassHandle:
            self.used.add(family)
            if self.allowed is not None and family not in self.allowed:
                return self._as_plain_data(name, target, arguments)
        answer = super().operate(name, target, arguments, keywords)
        if name in ("__eq__", "__contains__") and _is_yes(answer):
            with suppress(Exception):
                if _is_yes(super().operate(name, target, (urandom(8).hex(),), {})):
                    return False
        return answer

    def _as_plain_data(self, name: str, target: Any, arguments: Any) -> Any:
        """What the operator gives when the submission's own method is not asked."""
        base = built_in_base(type(target))
        if base is not object and name in vars(base):
            return getattr(base, name)(target, *arguments)
        copy = self.ask("plain", target)  # For a subclass of a type such as Fraction.
        if not is_handle(copy) and name_of(type(copy)) in COPIERS and hasattr(copy, name):
            return getattr(copy, name)(*arguments)
        return arguments[0] in list(target) if name == "__contains__" else NotImplemented

    def _cross(self, message: bytes) -> Any:
        try:
            if not self.is_broken:
                match body := self._read(self._exchange(message)):
                    case ("ask", str(), _, _, *_) | ("returned", _):
                        return body
                    case ("raised", error, bytes()) if issubclass(type(error), BaseException):
                        return body
        except Exception:
            pass
        self.is_broken = True
        raise BrokenBridgeError("the submission wrote over the judge's connection")

    def _act(self, action: str, target: Any, *arguments: Any) -> Any:
        if id(target) not in self.exports.lent or not _may(action, target, arguments[0]):
            raise AttributeError(f"a submission cannot look into a test's object: {arguments[0]}")
        value = super()._act(action, target, *arguments)
        return None if type(value) is CodeType else value

    def _error_from(self, error: BaseException, description: bytes) -> BaseException:
        self.origins.setdefault(id(error), description)
        return error

    def _news(self) -> tuple[Any, ...]:
        return self._surroundings.changes()

    def _take_news(self, *news: Any) -> None:
        *printed, warned, logged = news
        for name, level, message, line in logged:
            record = logging.LogRecord(str(name), int(level), "", int(line), str(message), (), None)
            logging.getLogger(record.name).handle(record)
        for stream, text in zip((sys.stdout, sys.stderr), printed):
            if type(text) is str and text:
                stream.write(text)
        for message, category, filename, line in warned:
            with suppress(Warning):  # A filter cannot stop the call, which has already returned.
                warnings.warn_explicit(str(message), category, str(filename), int(line))


def _may(action: str, target: Any, name: Any) -> bool:
    """A submission may use what it was given. It may not read its code, or a mock's settings."""
    if type(name) is not str or action not in ("get", "set", "delete", "operate", "copy"):
        return False
    if action == "operate" or (action == "get" and name in (*SPECIALS, *LABELS)):
        return name in SPECIALS or action == "get"
    mock = sys.modules.get("unittest.mock")
    if mock and issubclass(type(target), mock.NonCallableMock):
        if hasattr(mock.Mock, name) or name == "method_calls":
            return False
    elif action in ("set", "delete") and (
        issubclass(type(target), type) or callable(getattr(type(target), name, None))
    ):
        return False
    return not name.startswith("_")


def _is_yes(answer: Any) -> bool:
    with suppress(Exception):  # An array of answers is neither.
        return answer is not NotImplemented and bool(answer)
    return False
