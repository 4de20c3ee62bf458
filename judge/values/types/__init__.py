"""The types of value that the judge knows. Every file here lists its own in `TYPES`."""

import os
from importlib import import_module

from judge.values.value_type import ValueType

_FILES = sorted(name[:-3] for name in os.listdir(__path__[0]) if name.endswith(".py"))
VALUE_TYPES: list[ValueType] = [
    one
    for name in _FILES
    if name != "__init__"
    for one in import_module(f"{__name__}.{name}").TYPES
]
BY_MARK = {one.mark: one for one in VALUE_TYPES if one.mark >= 0}
# A kind belongs to the type that names it earliest in its `kinds`.
BY_KIND = {
    kind: min(
        (one for one in VALUE_TYPES if kind in one.kinds), key=lambda one: one.kinds.index(kind)
    )
    for kind in {kind for one in VALUE_TYPES for kind in one.kinds}
}
_BY_CLASS = {name: one for one in VALUE_TYPES for name in one.classes}
_KNOWN: dict[type, ValueType] = {}


def type_of(value: object) -> ValueType:
    return _KNOWN.get(type(value)) or _look_up(type(value))


def _look_up(cls: type) -> ValueType:
    """By name, so that no optional package is imported to ask. Every class ends in `object`."""
    names = (f"{str(base.__module__).partition('.')[0]}.{base.__name__}" for base in cls.__mro__)
    return _KNOWN.setdefault(cls, next(_BY_CLASS[name] for name in names if name in _BY_CLASS))
