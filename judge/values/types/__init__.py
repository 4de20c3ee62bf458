"""The types of value that the judge knows. Every file here lists its own in `TYPES`."""

import os
from importlib import import_module

from judge.values.value_type import ValueType

_FILES = sorted(name[:-3] for name in os.listdir(__path__[0]) if name.endswith(".py"))
_MODULES = [import_module(f"{__name__}.{name}") for name in _FILES if name != "__init__"]
VALUE_TYPES: list[ValueType] = [one for module in _MODULES for one in module.TYPES]
BY_MARK = {one.mark: one for one in VALUE_TYPES if one.mark >= 0}
# The type that builds a kind: the one that names it first, or else any that names it.
BY_KIND = {kind: one for one in VALUE_TYPES[::-1] for kind in one.kinds}
BY_KIND |= {one.kinds[0]: one for one in VALUE_TYPES if one.kinds}
_BY_CLASS = {name: one for one in VALUE_TYPES for name in one.classes}
_KNOWN: dict[type, ValueType] = {}


def type_of(value: object) -> ValueType:
    return _KNOWN.get(type(value)) or _look_up(type(value))


def _look_up(cls: type) -> ValueType:
    """By name, so that no optional package is imported to ask. Every class ends in `object`."""
    names = (f"{str(base.__module__).partition('.')[0]}.{base.__name__}" for base in cls.__mro__)
    return _KNOWN.setdefault(cls, next(_BY_CLASS[name] for name in names if name in _BY_CLASS))
