"""Handles: stand-ins for objects that stay in the other process, and the classes of those."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from judge.sandbox.inside.bridge import REAL_BUILTINS

__builtins__ = REAL_BUILTINS
_ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and xor or"
# The operators that are given a second value, each with the family that it belongs to.
OPERATORS = {
    **dict.fromkeys(("__eq__", "__ne__"), "=="),
    **dict.fromkeys(("__lt__", "__le__", "__gt__", "__ge__"), "<"),
    **{f"__{form}{name}__": name for name in _ARITHMETIC.split() for form in ("", "r", "i")},
    "__contains__": "in",
}
_OTHERS = (
    "call repr str bytes format hash bool len iter next reversed getitem setitem delitem neg pos "
    "abs invert int float complex index round trunc floor ceil enter exit get set fspath array dir"
)
SPECIALS = {*OPERATORS, *(f"__{name}__" for name in _OTHERS.split())}
LABELS = {"__name__", "__qualname__", "__doc__", "__module__"}
_INSIDES = (
    "init dict slots annotations code defaults kwdefaults wrapped func self members "
    "dataclass_fields abstractmethods isabstractmethod"
)
# Any other name with two underscores stays here. numpy would trust one that gives an address.
_SENT_ON = {*SPECIALS, *LABELS, *(f"__{name}__" for name in _INSIDES.split())}
_OF_A_CLASS = {"__doc__", "__dict__", "__init__", *(_SENT_ON - LABELS)}
_OF_AN_EXCEPTION = ("with_traceback", "add_note")


class Owner(Protocol):
    """The way to the process that holds the real objects."""

    def ask(self, action: str, target: Any, *arguments: Any) -> Any: ...
    def operate(self, name: str, target: Any, arguments: Any, keywords: dict[str, Any]) -> Any: ...


def _owner_of(cls: type) -> Owner:
    owner: Owner = type.__getattribute__(cls, "__owner__")
    return owner


def is_sent_on(name: str, dunders: set[str] = _SENT_ON) -> bool:
    if name.startswith("__") and name.endswith("__"):
        return name in dunders
    return not name.startswith(("_pytest", "pytest")) and name not in _OF_AN_EXCEPTION


def _special(name: str, *, of_a_class: bool = False) -> Callable[..., Any]:
    def method(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
        owner = _owner_of(self if of_a_class else type(self))
        return owner.operate(name, self, arguments, keywords)

    return method


class Handle:
    """Forwards its attributes. Its class forwards the operators that the real class has."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        """Keeps those of its real bases from running."""

    def __getattribute__(self, name: str) -> Any:
        if name == "__class__":  # So that `isinstance` knows a generator or a file.
            return type.__getattribute__(type(self), "__real__") or type(self)
        if not is_sent_on(name):
            return object.__getattribute__(self, name)
        return _owner_of(type(self)).ask("get", self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if is_sent_on(name):
            _owner_of(type(self)).ask("set", self, name, value)
        else:
            object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        _owner_of(type(self)).ask("delete", self, name)

    def __copy__(self) -> Any:
        return _owner_of(type(self)).ask("copy", self, "copy")

    def __deepcopy__(self, _memo: object) -> Any:
        return _owner_of(type(self)).ask("copy", self, "deepcopy")


class ClassHandle(type):
    """The type of each class that stands for one in the other process."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        """A class statement that inherits from a handle. The new class is made beside its base."""
        cell, owner = (
            namespace.pop("__classcell__", None),
            _owner_of(next(filter(is_handle, bases))),
        )
        own = {key: namespace[key] for key in namespace if is_sent_on(key)}
        made = owner.ask("subclass", next(filter(is_handle, bases)), name, bases, own)
        if cell:  # `super()` looks into the classes here, and not into the real ones.
            cell.cell_contents = made
            for base in filter(is_handle, made.__mro__[1:]):
                for key, member in vars(base).items():
                    if key == "__init__" or not key.startswith("__"):
                        type.__setattr__(base, key, member)
        return made

    def mro(cls) -> list[type]:
        """With bases such as Enum, which would refuse to be inherited from in the usual way."""
        usual = type.mro(cls)
        further = type.__getattribute__(cls, "__dict__").get("__further__", ())
        return [*usual[:-1], *(base for base in further if base not in usual), object]

    def __getattribute__(cls, name: str) -> Any:
        if is_sent_on(name, _OF_A_CLASS) and name != "mro":
            return _owner_of(cls).ask("get", cls, name)
        return type.__getattribute__(cls, name)

    def __setattr__(cls, name: str, value: Any) -> None:
        _owner_of(cls).ask("set", cls, name, value)

    def __delattr__(cls, name: str) -> None:
        _owner_of(cls).ask("delete", cls, name)

    def __bool__(cls) -> bool:
        return True

    __call__, __iter__, __len__, __getitem__, __contains__, __dir__ = (
        _special(f"__{name}__", of_a_class=True)
        for name in ("call", "iter", "len", "getitem", "contains", "dir")
    )


def is_handle(value: Any) -> bool:
    return type(value) is ClassHandle or type(type(value)) is ClassHandle


def handle_class(
    owner: Owner,
    labels: Sequence[str],
    bases: Sequence[type],
    specials: dict[str, bool],
    real: type | None,
    further: Sequence[type],
) -> type:
    """`specials` says of each method whether it works, or is set to None."""
    module, qualified = labels
    namespace: dict[str, Any] = {
        name: _special(name) if works else None
        for name, works in specials.items()
        if name in SPECIALS
    }
    namespace |= {"__owner__": owner, "__real__": real, "__further__": further}
    namespace |= {"__module__": module, "__qualname__": qualified}
    bases = tuple(bases) if any(map(is_handle, bases)) else (Handle, *bases)
    return type.__new__(ClassHandle, qualified.rpartition(".")[2], bases, namespace)
