"""Type hints such as `list[tuple[str, int]]`, read as text and never evaluated."""

import ast
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from judge.values.codec import is_array


class Kind(NamedTuple):
    """`parts` are the item kinds, or the alternatives of a union, or a Literal's values."""

    name: str
    parts: tuple[Any, ...] = ()


ANY = Kind("any")
_SCALARS = ("bool", "int", "float", "complex", "str", "bytes")
_ONE_ITEM = ("list", "set", "frozenset", "sequence", "iterator", "array")
_ARRAY_DTYPES = {"int": "iu", "float": "iuf", "bool": "b", "complex": "iufc"}
_SYNONYMS = {
    "object": "any",
    "iterable": "sequence",
    "collection": "sequence",
    "mutablesequence": "list",
    "generator": "iterator",
    "abstractset": "set",
    "mapping": "dict",
    "mutablemapping": "dict",
    "defaultdict": "dict",
    "ordereddict": "dict",
    "ndarray": "array",
    "float64": "float",
    "floating": "float",
    "int64": "int",
    "intp": "int",
    "int_": "int",
    "integer": "int",
    "bool_": "bool",
}


def parse_kind(hint: str) -> Kind:
    """Raises ValueError, naming the part that is not understood."""
    try:
        return _read(ast.parse(hint.strip(), mode="eval").body)
    except (SyntaxError, RecursionError, MemoryError):
        raise ValueError(f"`{hint[:80]}` is not a type hint such as list[int]") from None


def _read(node: ast.expr) -> Kind:
    if isinstance(node, ast.Constant) and node.value is None:
        return Kind("none")
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return parse_kind(node.value)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
        return _union([_read(node.left), _read(node.right)])
    inside: list[ast.expr] = []
    outer = node
    if isinstance(node, ast.Subscript):
        inside = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        outer = node.value
    name = ast.unparse(outer).rpartition(".")[2].lower()
    name = _SYNONYMS.get(name, name)
    if name == "literal" and inside:
        return Kind(name, tuple(ast.literal_eval(value) for value in inside))
    if name == "tuple" and (not inside or ast.unparse(inside[-1]) == "..."):
        return Kind("tuple", (_read(inside[0]) if inside else ANY,))
    parts = [_read(part) for part in inside]
    if name == "tuple":
        return Kind("record", tuple(parts))
    if name in ("union", "optional") and parts:
        return _union([*parts, Kind("none")] if name == "optional" else parts)
    if name == "counter":
        return Kind("dict", (parts[0] if parts else ANY, Kind("int")))
    if name == "dict" and len(parts) in (0, 2):
        return Kind(name, tuple(parts) or (ANY, ANY))
    if name in _ONE_ITEM and (len(parts) <= 1 or name == "iterator"):
        return Kind(name, (parts[0] if parts else ANY,))
    if name in (*_SCALARS, "any") and not parts:
        return Kind(name)
    raise ValueError(
        f"`{ast.unparse(node)}` is not a plain-data type: use None, {', '.join(_SCALARS)}, "
        "list, tuple, set, frozenset, dict, ndarray, Literal or a union of them"
    )


def _union(kinds: Iterable[Kind]) -> Kind:
    return Kind("union", tuple(part for kind in kinds for part in alternatives(kind)))


def alternatives(kind: Kind) -> tuple[Kind, ...]:
    return kind.parts if kind.name == "union" else (kind,)


_PYTHON_TYPES: dict[str, tuple[type, ...]] = {
    "none": (type(None),),
    "bool": (bool,),
    "int": (int,),
    "float": (float, int),
    "complex": (complex, float, int),
    "str": (str,),
    "bytes": (bytes,),
    "list": (list,),
    "tuple": (tuple,),
    "record": (tuple,),
    "set": (set,),
    "frozenset": (frozenset,),
    "dict": (dict,),
    "sequence": (list, tuple),
    "iterator": (list,),
}


def narrow(kind: Kind, value: Any) -> Kind | None:
    """The alternative of `kind` that has the outer type of `value`, if any has."""
    if kind.name != "union":
        return kind if _has_outer_type(kind, value) else None
    options = [option for option in alternatives(kind) if _has_outer_type(option, value)]
    if len(options) < 2:
        return options[0] if options else None
    # As in `list[int] | list[float]`: the items decide, and may allow both.
    first, *others = [option for option in options if _items_fit(option, value)] or options[:1]
    alike = [first.parts, *(option.parts for option in others if option.name == first.name)]
    if len(alike) == 1 or first.name == "literal":
        return first
    return Kind(first.name, tuple(map(_union, zip(*alike))))


def _has_outer_type(kind: Kind, value: Any) -> bool:
    if kind.name == "literal":
        return any(type(value) is type(part) and value == part for part in kind.parts)
    if type(value) in _PYTHON_TYPES.get(kind.name, ()):
        return kind.name != "record" or len(value) == len(kind.parts)
    return kind.name == "any" or (kind.name == "array" and is_array(value))


def _items_fit(kind: Kind, value: Any) -> bool:
    if is_array(value):
        return dtype_fits(kind, value)
    return all(
        (found := narrow(inner, item)) and _items_fit(found, item)
        for _, item, inner in typed_items(kind, value)
    )


def dtype_fits(kind: Kind, array: Any) -> bool:
    allowed = _ARRAY_DTYPES.get(item_kind(kind, 0).name, array.dtype.kind)
    return not array.size or array.dtype.kind in allowed


def typed_items(kind: Kind, value: Any) -> Iterator[tuple[Any, Any, Kind]]:
    """The index or key, the item and its kind, for all that a container of this kind holds."""
    if kind.name == "dict":
        for key, item in value.items():
            yield key, key, kind.parts[0]
            yield key, item, kind.parts[1]
    elif kind.name != "any" and type(value) in (list, tuple, set, frozenset):
        for index, item in enumerate(value):
            yield index, item, item_kind(kind, index)


def item_kind(kind: Kind, position: int) -> Kind:
    """The kind of a container's item. A dict's keys are position 0 and its values 1."""
    if kind.name in ("record", "dict"):
        part: Kind = kind.parts[position]
        return part
    return kind.parts[0] if kind.name in (*_ONE_ITEM, "tuple") else ANY


def spell(kind: Kind) -> str:
    if kind.name == "literal":
        return f"Literal[{', '.join(map(repr, kind.parts))}]"
    parts = [spell(part) for part in kind.parts]
    if kind.name == "union":
        return " | ".join(parts)
    name = {"record": "tuple", "array": "ndarray", "none": "None"}.get(kind.name, kind.name)
    if all(part == "any" for part in parts):
        return name
    return f"{name}[{', '.join(parts)}{', ...' if kind.name == 'tuple' else ''}]"


def holds(kind: Kind, *names: str) -> bool:
    inside = () if kind.name == "literal" else kind.parts
    return kind.name in names or any(holds(part, *names) for part in inside)


def levels(kind: Kind) -> int:
    """How many nested lengths a value of this kind can have."""
    if kind.name in ("any", "array"):
        return 64
    if kind.name in ("union", "record"):
        return max(map(levels, kind.parts), default=0)
    if kind.name in ("str", "bytes"):
        return 1
    return 1 + levels(kind.parts[-1]) if kind.name in (*_ONE_ITEM, "tuple", "dict") else 0


def from_lists(value: Any, kind: Kind) -> Any:
    """FairQueue lists, which are all that YAML has, into the tuples, sets or arrays of a kind."""
    if type(value) is dict and (found := narrow(kind, value)) and found.name == "dict":
        return {key: from_lists(item, found.parts[1]) for key, item in value.items()}
    if type(value) is not list:
        return value
    builders = {"tuple": tuple, "record": tuple, "set": set, "frozenset": frozenset, "array": list}
    others = [option for option in alternatives(kind) if option.name in builders]
    found = narrow(kind, value) or next(iter(others), ANY)
    if found.name == "any" or (found.name == "record" and len(found.parts) != len(value)):
        return value
    if found.name == "array":
        import numpy

        return numpy.array(value, dtype={"float": float}.get(found.parts[0].name))
    items = [from_lists(item, item_kind(found, index)) for index, item in enumerate(value)]
    return builders.get(found.name, list)(items)
