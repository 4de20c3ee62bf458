"""Reads type hints as text, without evaluating them."""

import ast

from judge.values.kinds import ANY, Kind, union_of
from judge.values.types import BY_KIND, VALUE_TYPES

_MAX_DIMENSIONS = 64
_OTHER_NAMES = {
    "any": "object",
    "sequence": "iterable collection",
    "list": "mutablesequence",
    "iterator": "generator",
    "set": "abstractset",
    "dict": "mapping mutablemapping defaultdict ordereddict",
    "ndarray": "array",
    "float": "float64 floating",
    "int": "int64 intp int_ integer",
    "bool": "bool_",
}
_SYNONYMS = {other: name for name, others in _OTHER_NAMES.items() for other in others.split()}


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
        return union_of([_read(node.left), _read(node.right)])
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
        return union_of([*parts, Kind("none")] if name == "optional" else parts)
    if name == "counter":
        return Kind("dict", (parts[0] if parts else ANY, Kind("int")))
    count = BY_KIND[name].item_kinds if name in BY_KIND else 0
    is_known = name == "any" or (name in BY_KIND and name not in ("none", "record"))
    if is_known and (len(parts) in (0, count) or name == "iterator"):
        return Kind(name, tuple(parts[:count]) or (ANY,) * count)
    names = [one.kinds[0] for one in VALUE_TYPES if one.kinds and one.kinds[0] != "none"]
    raise ValueError(
        f"`{ast.unparse(node)}` is not a plain-data type: use None, {', '.join(sorted(names))}, "
        "Literal or a union of them"
    )


def levels(kind: Kind) -> int:
    """How many nested lengths a value of this kind can have."""
    if kind.name in ("union", "record"):
        return max(map(levels, kind.parts), default=0)
    if kind.name in ("literal", "str", "bytes"):
        return int(kind.name != "literal")
    if kind.name == "any" or BY_KIND[kind.name].is_grid:
        return _MAX_DIMENSIONS
    return 1 + levels(kind.parts[-1]) if kind.parts else 0
