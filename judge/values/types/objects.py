"""Instances of classes. A record is sent by its fields, and any other by its class's name alone.

A record is a dataclass, or an instance of a class that the problem names in `RECORD_CLASSES`.
"""

from collections import ChainMap
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from typing import TYPE_CHECKING, Any

from judge.values.kinds import ANY, Kind
from judge.values.value_type import Difference, Encode, Show, ValueType, joined

if TYPE_CHECKING:
    from judge.values.compare import Comparison

RECORD_CLASSES: set[str] = set()  # Set in the sandbox, when a program is loaded.
_FUNCTIONS = ("builtins", "functools", "operator")  # Which of their callables it is never matters.


class Opaque:
    """Stands for an object of which only the class's name is known."""

    def __init__(self, type_name: str) -> None:
        self.type_name = type_name


class Record:
    """Stands for a record. Its fields are its attributes."""

    __slots__ = ("__dict__", "_class_name", "_is_frozen")

    def __init__(self) -> None:
        self._class_name, self._is_frozen = "object", False

    def fill(self, name: object, is_frozen: object, fields: Any) -> None:
        if type(name) is not str or type(fields) is not dict or set(map(type, fields)) - {str}:
            raise ValueError("not a record")
        self._class_name, self._is_frozen = name[:80], bool(is_frozen)
        self.__dict__ = fields


def record_of(value: Any) -> tuple[str, bool, dict[str, Any]] | None:
    """The class's name, whether it is frozen, and the fields. None if it is not a record."""
    cls = type(value)
    if cls is Record:
        return value._class_name, value._is_frozen, vars(value)
    named = [base.__name__ for base in cls.__mro__ if base.__name__ in RECORD_CLASSES]
    if declared := getattr(cls, "__dataclass_fields__", None):
        names = [name for name, one in declared.items() if one.compare and _is_field(one)]
    elif named:
        slots = (getattr(base, "__slots__", ()) for base in cls.__mro__)
        names = [*getattr(value, "__dict__", ()), *chain.from_iterable(slots)]
        names = [name for name in names if not name.startswith("__")]
    else:
        return None
    is_frozen = getattr(getattr(cls, "__dataclass_params__", None), "frozen", False)
    fields = {name: getattr(value, name) for name in names if hasattr(value, name)}
    return (named or [cls.__name__])[0], is_frozen, fields


def _is_field(declared: Any) -> bool:
    """A dataclass also lists its ClassVars and InitVars."""
    return bool(declared._field_type.name == "_FIELD")


class _Opaque(ValueType):
    classes, mark = ("builtins.object",), 5

    def encode(self, value: Any, encode_part: Encode) -> object:
        return self.marked(self.name(value))

    def decode(self, fields: list[Any]) -> object:
        return Opaque(str.__getitem__(fields[0], slice(80)))

    def accepts(self, expected: Any, got: Any) -> bool:
        return type(got) in (Opaque, Record) and _class_name(got) == expected.type_name

    def compare(self, expected: Any, got: Any, kind: Kind, by: "Comparison") -> Difference | None:
        return None

    def name(self, value: Any) -> str:
        if type(value) is Opaque:
            return value.type_name
        is_function = callable(value) and type(value).__module__ in _FUNCTIONS
        return "function" if is_function and type(value) is not type else type(value).__name__

    def show(self, value: Any, show_part: Show) -> Iterable[str]:
        return [f"<{self.name(value)} object>"]


def _class_name(value: Opaque | Record) -> str:
    return value.type_name if isinstance(value, Opaque) else value._class_name


class RecordWalk:
    """What one comparison knows of the records that it has met. It never recurses through them,
    since a linked list may be long."""

    def __init__(self, earlier: "RecordWalk | None" = None) -> None:
        self.seen: ChainMap[Any, Any] = earlier.seen.new_child() if earlier else ChainMap()
        self.found: list[tuple[Record, Record]] | None = None  # Within the field being compared.
        self.guesses = 0  # Above 0 while items are tried against each other, in any order.

    def sharing(self, expected: Record, got: Record) -> str:
        """A complaint if the two are not the same objects as their partners so far."""
        if expected._is_frozen:
            return ""
        if self.seen.setdefault(("expected", expected), got) is not got:
            return f"is a separate {got._class_name}, but should be one that came earlier"
        if self.seen.setdefault(("got", got), expected) is not expected:
            return f"is a {got._class_name} that came earlier, but should be a separate one"
        return ""


class _Record(ValueType):
    classes, mark, is_shared = ("judge.Record",), 8, True

    def accepts(self, expected: Any, got: Any) -> bool:
        return type(got) is Record and got._class_name == expected._class_name

    def compare(self, expected: Any, got: Any, kind: Kind, by: "Comparison") -> Difference | None:
        by = (by.apart() if by.walk.guesses else by).in_order
        if by.walk.found is not None:
            by.walk.found.append((expected, got))
            return None
        waiting: list[tuple[Record, Record, Any]] = [(expected, got, None)]
        try:
            for left, right, route in waiting:
                if complaint := by.walk.sharing(left, right):
                    return Difference(complaint, _path(route))
                if (left, right) in by.walk.seen:
                    continue
                by.walk.seen[left, right] = True
                for name, field in vars(left).items():
                    by.walk.found = []
                    if name not in vars(right):
                        return Difference(f"has no attribute {name}", _path(route))
                    if difference := by.values(field, vars(right)[name], ANY):
                        return difference._replace(path=f"{_path(route)}.{name}{difference.path}")
                    waiting += [(*pair, (route, name, field, pair[0])) for pair in by.walk.found]
        finally:
            by.walk.found = None
        return None

    def name(self, value: Any) -> str:
        return str(value._class_name)

    def show(self, value: Any, show_part: Show) -> Iterable[str]:
        def field(name: Any) -> Iterator[str]:
            return chain([f"{name}="], show_part(vars(value)[name]))

        return joined(f"{value._class_name}(", vars(value), ")", field)


def _path(route: Any) -> str:
    """Such as `.left.right`, or `.next (57 times)`."""
    steps = []
    while route:
        route, name, field, record = route
        parts = (
            field.items()
            if type(field) is dict
            else enumerate(field)
            if type(field) in (list, tuple)
            else ()
        )
        label = next((f"[{key!r}]" for key, part in parts if part is record), "[…]")
        steps.append(f".{name}{'' if field is record else label}")
    runs = [(step, len(list(same))) for step, same in groupby(reversed(steps))]
    return "".join(
        step * count if count < 6 else f"{step} ({count:,} times)" for step, count in runs[:40]
    )


class _Records(ValueType):
    """A whole value that holds records: the value, and then the fields of each record."""

    mark = 9

    def decode(self, fields: list[Any]) -> object:
        return fields[0]


OPAQUE, RECORD, RECORDS = _Opaque(), _Record(), _Records()
TYPES = OPAQUE, RECORD, RECORDS
