"""What the two sides of the bridge have in common. They take turns, one message at a time."""

import copy
from _thread import RLock
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from judge.sandbox.inside.bridge import REAL_BUILTINS
from judge.sandbox.inside.bridge.exports import Exports
from judge.sandbox.inside.bridge.folder import SharedFolder
from judge.values.codec import decode, encode

__builtins__ = REAL_BUILTINS


class Side(ABC):
    """Asks the other side to act on its objects, and acts on this side's when asked."""

    def __init__(self, folder: SharedFolder, *, is_tests: bool) -> None:
        self.exports, self._folder, self._lock = (
            Exports(self, self.find, is_tests=is_tests),
            folder,
            RLock(),
        )
        # The two folders' paths differ, but are of one length. So a path can be swapped in place.
        self._path = folder.path.encode()
        self._any_path = (b"/\x7fworking-folder" * len(self._path))[: len(self._path)]

    def ask(self, action: str, target: Any, *arguments: Any) -> Any:
        with self._lock:
            kind, *fields = self._cross(self._written("ask", action, target, *arguments))
            while kind == "ask":
                kind, *fields = self._cross(self._answer(*fields))
        if kind == "raised":
            raise self._error_from(*fields)
        return fields[0]

    def operate(self, name: str, target: Any, arguments: Any, keywords: dict[str, Any]) -> Any:
        return self.ask("operate", target, name, arguments, tuple(keywords.items()))

    def _answer(self, action: str, target: Any, *arguments: Any) -> bytes:
        try:
            return self._written("returned", self._act(action, target, *arguments))
        except MemoryError:
            raise
        except BaseException as error:
            return self._written("raised", error, self._describe(error))

    def _act(self, action: str, target: Any, *arguments: Any) -> Any:
        return _ACTIONS[action](target, *arguments)

    def _written(self, *body: Any) -> bytes:
        message = [self.exports.write((self._news(), body)), self._folder.changes()]
        return encode(message).replace(self._path, self._any_path)

    def _read(self, data: bytes) -> Any:
        values, files = decode(data.replace(self._any_path, self._path))
        self._folder.apply(files)
        news, body = self.exports.read(*values)
        self._take_news(*news)
        return body

    def _describe(self, error: BaseException) -> bytes:
        return b""

    def _error_from(self, error: BaseException, description: bytes) -> BaseException:
        return error

    @abstractmethod
    def find(self, module: str, name: str) -> Any:
        """An object that both sides have a version of, or None."""

    @abstractmethod
    def _cross(self, message: bytes) -> Any:
        """Sends a message, and gives the body of the next that arrives."""

    @abstractmethod
    def _news(self) -> tuple[Any, ...]:
        """What else has happened here that the other side should know of."""

    @abstractmethod
    def _take_news(self, *news: Any) -> None: ...


def _operate(target: Any, name: str, arguments: Any, keywords: Any) -> Any:
    """Looks the method up as an operator would: on the class alone."""
    if name == "__call__":
        return target(*arguments, **dict(keywords))
    if name == "__getitem__":
        return target[arguments[0]]
    for base in type(target).__mro__:
        if name in (members := type.__getattribute__(base, "__dict__")):
            bind = getattr(type(members[name]), "__get__", None)
            method = bind(members[name], target, type(target)) if bind else members[name]
            return method(*arguments, **dict(keywords))
    raise TypeError(f"{type(target).__name__!r} object has no {name}")


def _get(target: Any, name: str) -> Any:
    value = getattr(target, name)
    return dict(value) if name == "__dict__" and isinstance(target, type) else value


_ACTIONS: dict[str, Callable[..., Any]] = {
    "get": _get,
    "set": setattr,
    "delete": delattr,
    "operate": _operate,
    "copy": lambda target, how: (copy.copy if how == "copy" else copy.deepcopy)(target),
    "subclass": lambda base, name, bases, members: type(base)(name, bases, members),
}
