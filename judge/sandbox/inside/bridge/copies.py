"""The types whose values cross the bridge as copies. Building one never runs the sender's code.

Unlike a case's values, these keep their exact classes, since a test may ask for those.
"""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Sequence
from importlib import import_module
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from judge.sandbox.inside.bridge import REAL_BUILTINS

__builtins__ = REAL_BUILTINS


class Copier(NamedTuple):
    """How to copy one type. A value that can change is built empty, and then filled."""

    parts: Callable[[Any], Sequence[Any]]
    build: Callable[..., Any]
    contents: Callable[[Any], list[Any]] | None = None
    fill: Callable[[Any, list[Any]], object] = lambda *_: None


def name_of(cls: type) -> str:
    return f"{str(cls.__module__).partition('.')[0]}.{cls.__name__}"


def _made_by(name: str) -> Callable[..., Any]:
    module, _, attribute = name.rpartition(".")
    return lambda *parts: getattr(import_module(module), attribute)(*parts)


def _fields(name: str, *fields: str) -> dict[str, Copier]:
    return {name: Copier(attrgetter(*fields), _made_by(name))}


def _as_text(*names: str) -> dict[str, Copier]:
    return {name: Copier(lambda value: [str(value)], _made_by(name)) for name in names}


def _collection(cls: Any, add: str, parts: Any = lambda _: (), build: Any = None) -> Copier:
    """It uses the methods of `cls` itself, so that it also suits an instance of a subclass."""

    def fill(value: Any, items: list[Any]) -> None:
        cls.clear(value)
        getattr(cls, add)(value, items)

    return Copier(parts, build or cls, lambda value: list(cls.__iter__(value)), fill)


def _mapping(cls: Any, build: Any, parts: Any = lambda _: ()) -> Copier:
    def fill(value: Any, items: list[Any]) -> None:
        cls.clear(value)
        cls.update(value, zip(items[::2], items[1::2]))

    return Copier(parts, build, lambda value: list(chain.from_iterable(cls.items(value))), fill)


def _view(name: str, build: Callable[[Any], Any]) -> dict[str, Copier]:
    copier = Copier(tuple, lambda *items: getattr(build(items), name)())
    return {f"builtins.dict_{name}": copier, f"builtins.odict_{name}": copier}


_DATE, _CLOCK = ("year", "month", "day"), ("hour", "minute", "second", "microsecond", "tzinfo")
COPIERS: dict[str, Copier] = {
    "builtins.tuple": Copier(tuple, lambda *items: items),
    "builtins.frozenset": Copier(tuple, lambda *items: frozenset(items)),
    "builtins.ellipsis": Copier(lambda _: (), lambda: ...),
    "builtins.NotImplementedType": Copier(lambda _: (), lambda: NotImplemented),
    **_fields("builtins.complex", "real", "imag"),
    **_fields("builtins.range", "start", "stop", "step"),
    **_fields("builtins.slice", "start", "stop", "step"),
    **_view("keys", dict.fromkeys),
    **_view("values", lambda items: dict(enumerate(items))),
    **_view("items", dict),
    "builtins.list": _collection(list, "extend"),
    "builtins.set": _collection(set, "update"),
    "builtins.bytearray": _collection(bytearray, "extend"),
    "builtins.dict": _mapping(dict, dict),
    "collections.deque": _collection(deque, "extend", lambda value: ((), value.maxlen)),
    "collections.Counter": _mapping(dict, Counter),
    "collections.OrderedDict": _mapping(OrderedDict, OrderedDict),
    "collections.defaultdict": _mapping(dict, defaultdict, lambda value: [value.default_factory]),
    **_fields("fractions.Fraction", "numerator", "denominator"),
    **_as_text("decimal.Decimal", "pathlib.PosixPath", "pathlib.WindowsPath", "zoneinfo.ZoneInfo"),
    **_fields("datetime.date", *_DATE),
    **_fields("datetime.time", *_CLOCK),
    **_fields("datetime.datetime", *_DATE, *_CLOCK),
    **_fields("datetime.timedelta", "days", "seconds", "microseconds"),
    "datetime.timezone": Copier(lambda zone: [zone.utcoffset(None)], _made_by("datetime.timezone")),
}


def plain_copy(value: Any) -> Any:
    """As an instance of its nearest base that can be copied, or else None."""
    for copier in filter(None, map(COPIERS.get, map(name_of, type(value).__mro__))):
        copy = copier.build(*copier.parts(value))
        copier.fill(copy, copier.contents(value) if copier.contents else [])
        return copy
    return None
