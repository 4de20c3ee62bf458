"""Writes and reads the values in a message, and keeps copies the same on both sides.

Whatever has an identity gets a number, and is defined the first time that it crosses.
"""

import sys
import types
from collections.abc import Callable
from contextlib import suppress
from operator import is_
from types import BuiltinFunctionType, FrameType, FunctionType, ModuleType, TracebackType
from typing import Any, cast

from judge.sandbox.inside.bridge import REAL_BUILTINS
from judge.sandbox.inside.bridge.array_copies import ARRAY_COPIERS
from judge.sandbox.inside.bridge.copies import COPIERS, Copier, name_of
from judge.sandbox.inside.bridge.handles import SPECIALS, Owner, handle_class, is_handle

__builtins__ = REAL_BUILTINS
ALL_COPIERS = COPIERS | ARRAY_COPIERS
SCALARS = {type(None), bool, int, float, str, bytes}
_FIXED: dict[type, Callable[[Any], Any]] = {
    int: int.__int__,
    float: float.__float__,
    str: lambda text: str.__getitem__(text, slice(None)),
    bytes: lambda data: bytes(memoryview(data)),
    tuple: lambda items: tuple(tuple.__iter__(items)),
    frozenset: lambda items: tuple(frozenset.__iter__(items)),
}
_PLAIN_BASES = (*_FIXED, list, dict, set)
# Built-in classes, such as that of generators, that their module has no name for.
_UNNAMED = {name_of(cls): cls for cls in vars(types).values() if type(cls) is type}
_MIXINS = ("enum", "abc", "collections.abc")
_ONLY_IN_THE_TABLE = 2  # References: the table's, and the one that is being counted.


class Exports:
    """One side's table of what has crossed. The tests' numbers are odd, and the others even."""

    def __init__(self, owner: Owner, find: Callable[[str, str], Any], *, is_tests: bool) -> None:
        """`find` gives the object with a module and a name, if that may be named here."""
        self._owner, self._find, self._is_tests = owner, find, is_tests
        self._last = int(is_tests)
        self._objects: dict[int, Any] = {}
        self._numbers: dict[int, int] = {}
        self._handle_classes: dict[int, type] = {}
        self._linked: dict[int, tuple[Copier, list[Any] | None]] = {}  # With their last contents.
        self._definitions: list[list[Any]] = []
        self._unsent: list[int] = []
        self.lent: set[int] = set()  # The id of each object that the other side has a handle on.

    def write(self, value: Any) -> list[Any]:
        body, fills, gone = self._written(value), [], []
        for number in list(self._linked):
            if self._has_changed(number):
                fills.append(self._contents(number))
            elif sys.getrefcount(self._objects[number]) == _ONLY_IN_THE_TABLE:
                gone.append(self._forget(number))
        while self._unsent:
            fills.append(self._contents(self._unsent.pop()))
        definitions, self._definitions = self._definitions, []
        return [definitions, fills, body, gone]

    def read(self, definitions: Any, fills: Any, body: Any, gone: Any) -> Any:
        """Raises any exception for a forged message."""
        for kind, number, *fields in definitions:
            if number in self._objects or number % 2 == self._is_tests:
                raise ValueError("not the other side's number")
            self._keep(number, getattr(self, f"_new_{kind}")(number, *fields))
        for number, _ in fills:  # Hashing a key can start another exchange.
            self._linked[number] = self._linked[number][0], None
        for number, contents in fills:
            copier, target = self._linked[number][0], self._objects[number]
            copier.fill(target, self._read_all(contents))
            self._linked[number] = copier, copier.contents and copier.contents(target)
        value = self._read(body)
        for number in filter(self._linked.__contains__, gone):
            self._forget(number)
        return value

    def _written(self, value: Any) -> Any:
        cls = type(value)
        if cls in SCALARS:
            return value
        if number := self._numbers.get(id(value)):
            return [number]
        if cls in (FrameType, TracebackType):
            return None
        name = "" if is_handle(value) else name_of(cls)
        if not (copier := ALL_COPIERS.get(name)):
            return [self._define(value, *self._description(value))]
        parts = self._written_all(copier.parts(value))
        if not copier.contents:
            return [name, *parts]
        return [self._link(self._define(value, "copy", name, parts), copier)]

    def _written_all(self, values: Any) -> list[Any]:
        are_plain = SCALARS.issuperset(map(type, values))
        return list(values if are_plain else map(self._written, values))

    def _read(self, written: Any) -> Any:
        if type(written) is not list:
            return written
        if type(written[0]) is int:
            return self._objects[written[0]]
        return ALL_COPIERS[written[0]].build(*self._read_all(written[1:]))

    def _read_all(self, written: list[Any]) -> list[Any]:
        return list(map(self._read, written)) if list in set(map(type, written)) else written

    def _description(self, value: Any) -> tuple[Any, ...]:
        cls = type(value)
        if self._is_tests and (labels := self._library_name(value)):
            return "name", *labels
        if issubclass(cls, type):
            self.lent.add(id(value))
            return "class", *self._class_fields(value)
        if issubclass(cls, BaseException) and cls.__module__ == "builtins":
            arguments = value.__reduce__()[1]  # With a file's name, which `args` lacks.
            return "error", self._written(cls), self._written_all(arguments)
        self.lent.add(id(value))
        base = _plain_base(cls)
        seed = _FIXED[base](value) if base in _FIXED else None
        seed = value.args if issubclass(cls, BaseException) else seed
        (number,) = self._written(cls)
        # A class that crossed by its name has not been described yet.
        fields = None if id(cls) in self.lent else self._class_fields(cls)
        return "object", number, fields, self._written(seed)

    def _class_fields(self, cls: type) -> list[Any]:
        plain = _plain_base(cls) or (Exception if issubclass(cls, BaseException) else object)
        members = {
            name: member
            for base in reversed(cls.__mro__)
            for name, member in type.__getattribute__(base, "__dict__").items()
            if name in SPECIALS and (base not in plain.__mro__ or name in ("__repr__", "__dir__"))
        }
        specials = {name: member is not None for name, member in members.items()}
        bases = [base for base in cls.__bases__ if base is not object]
        return [[str(cls.__module__), cls.__qualname__], self._written_all(bases), specials]

    def _library_name(self, value: Any) -> tuple[str, str] | None:
        """A module, a class or a function that the submission can import for itself."""
        if type(value) is ModuleType:
            labels = value.__name__, ""
        elif type(value) in (FunctionType, BuiltinFunctionType) or issubclass(type(value), type):
            labels = str(value.__module__), value.__qualname__
        else:
            return None
        return labels if self._find(*labels) is value else None

    def _define(self, value: Any, kind: str, *fields: Any) -> int:
        number = self._last = self._last + 2
        self._keep(number, value)
        self._definitions.append([kind, number, *fields])
        if kind == "object" and (base := _plain_base(type(value))) in (list, dict, set):
            self._link(number, COPIERS[name_of(base)])
        return number

    def _keep(self, number: int, value: Any) -> None:
        self._objects[number] = value
        self._numbers.setdefault(id(value), number)

    def _forget(self, number: int) -> int:
        del self._linked[number]
        if not is_handle(self._objects[number]) and id(self._objects[number]) not in self.lent:
            del self._numbers[id(self._objects.pop(number))]
        return number

    def _link(self, number: int, copier: Copier) -> int:
        self._linked[number] = copier, None
        self._unsent.append(number)
        return number

    def _has_changed(self, number: int) -> bool:
        copier, before = self._linked[number]
        if before is None or not copier.contents:
            return False
        now = copier.contents(self._objects[number])
        if len(now) == len(before) and all(map(is_, now, before)):
            return False
        with suppress(ValueError, TypeError):  # An array's contents are made anew each time.
            return copier not in ARRAY_COPIERS.values() or now != before
        return True

    def _contents(self, number: int) -> list[Any]:
        copier = self._linked[number][0]
        contents = copier.contents(self._objects[number]) if copier.contents else []
        self._linked[number] = copier, contents
        return [number, self._written_all(contents)]

    def _new_copy(self, number: int, name: str, parts: list[Any]) -> Any:
        self._linked[number] = ALL_COPIERS[name], None
        return ALL_COPIERS[name].build(*self._read_all(parts))

    def _new_name(self, _number: int, module: str, name: str) -> Any:
        if self._is_tests:
            raise ValueError("a submission cannot name the tests' objects")
        return self._find(module, name)

    def _new_error(self, _number: int, cls: Any, arguments: list[Any]) -> Any:
        if not issubclass(cls := self._read(cls), BaseException) or is_handle(cls):
            raise ValueError("not an exception")
        return cls(*self._read_all(arguments))

    def _new_class(self, number: int, labels: list[str], bases: Any, specials: Any) -> type:
        real = _UNNAMED.get(".".join(labels)) or self._find(*labels)
        real = real if issubclass(type(real), type) else None
        bases = self._read_all(bases)
        is_error = bool(real and issubclass(real, BaseException))
        inherited = [*map(_inheritable, [real] if is_error else bases)]
        further = [one for base in bases for one in base.__mro__ if _is_mixin(one)]
        handles = handle_class(
            self._owner, labels, [*dict.fromkeys(filter(None, inherited))], specials, real, further
        )
        self._handle_classes[number] = handles
        if real and (is_error or _is_mixin(real) or _is_plain(real)):
            self._numbers[id(handles)] = number
            return cast(type, real)
        return handles

    def _new_object(self, number: int, class_number: int, fields: Any, seed: Any) -> Any:
        if class_number not in self._handle_classes:
            self._new_class(class_number, *fields)
        cls: Any = self._handle_classes[class_number]
        base: Any = _plain_base(cls)
        if issubclass(cls, BaseException):
            error = built_in_base(cls).__new__(cls)
            object.__setattr__(error, "args", self._read(seed))
            return error
        if base in _FIXED:
            return base.__new__(cls, self._read(seed))
        if base:
            self._linked[number] = COPIERS[name_of(base)], None
        return (base or object).__new__(cls)


def built_in_base(cls: type) -> Any:
    return next(one for one in cls.__mro__ if not is_handle(one) and one.__module__ == "builtins")


def _plain_base(cls: type) -> Any:
    return next((base for base in cls.__mro__ if base in _PLAIN_BASES), None)


def _is_mixin(cls: type) -> bool:
    return not is_handle(cls) and cls.__module__ in _MIXINS and not _plain_base(cls)


def _is_plain(cls: type) -> bool:
    return cls in SCALARS or cls in (object, type) or name_of(cls) in ALL_COPIERS


def _inheritable(base: Any) -> Any:
    """What a handle's class inherits from in its place, if anything."""
    return base if is_handle(base) or issubclass(base, BaseException) else _plain_base(base)
