"""What one top-level statement does with names."""

import ast
import builtins
import re
import symtable
import warnings
from collections import Counter

_IMPORTS = (ast.Import, ast.ImportFrom)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_NUMBER = re.compile(r"(?:[-+*/ ()\d.e_]|float\('-?inf'\)|\w+\.(?:inf|pi))+")


class Statement:
    """One top-level statement, and the names that it sets and reads."""

    def __init__(self, node: ast.stmt, offset: int) -> None:
        decorators = getattr(node, "decorator_list", [])
        first = min(part.lineno for part in [node, *decorators])
        self.lines = range(offset + first - 1, offset + (node.end_lineno or first))
        value = node.value if isinstance(node, ast.Assign | ast.AnnAssign) else None
        self.is_import = isinstance(node, _IMPORTS)
        self.packages = _packages_of(node)
        self.is_code = isinstance(node, _IMPORTS + _DEFINITIONS) or _names_a_lambda(node)
        self.acts = not self.is_code or bool(decorators)
        self.binds: set[str] = set()
        self.reads: set[str] = set()
        self.rebinds: set[str] = set()  # Through `global`, when it is called.
        self.syntax_error = text = ""
        try:
            with warnings.catch_warnings(action="ignore"):
                # Some errors, such as `return` outside a function, show only when compiling.
                compile(
                    ast.Module([node], []), "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, True
                )
                text = ast.unparse(node)
                self._note(symtable.symtable(text, "cell", "exec"), top=True)
        except SyntaxError as error:
            self.syntax_error = "" if text else error.msg
        except (ValueError, RecursionError, MemoryError):
            self.binds |= {node.name} if isinstance(node, _DEFINITIONS) else set()
        self.is_guarded = text.startswith("if __name__ == '__main__':") and "\nelse:" not in text
        is_remark = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        self.does_nothing = self.is_guarded or is_remark or text == "pass"
        self.always = text.endswith("import *") or "setrecursionlimit(" in text[:40]
        self.is_number = bool(value and _NUMBER.fullmatch(text.partition(" = ")[2]))
        self.is_flat = value is not None and _is_flat(value)
        self.alters: set[str] = set()  # As in `table[0] = 1`.
        for target in node.targets if isinstance(node, ast.Assign) and text else ():
            self.alters |= {re.split(r"\W", ast.unparse(target))[0]} - self.binds
        parts = [] if self.is_code else list(ast.walk(node))
        self.loop_names = _names_in(*(one.target for one in parts if isinstance(one, ast.For)))
        self.looks_at = _only_looked_at(parts)
        self.by_products = self.binds if self.is_flat else self.binds & _by_products(parts)

    def _note(self, table: symtable.SymbolTable, *, top: bool) -> None:
        for symbol in table.get_symbols():
            if (top or symbol.is_global()) and (symbol.is_assigned() or symbol.is_imported()):
                (self.binds if top else self.rebinds).add(symbol.get_name())
            if (symbol.is_referenced() and top) or (symbol.is_global() and not top):
                self.reads.add(symbol.get_name())
        for child in table.get_children():
            self._note(child, top=False)


def _packages_of(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.ImportFrom):
        return {(node.module or "").partition(".")[0]}
    aliases = node.names if isinstance(node, ast.Import) else []
    return {alias.name.partition(".")[0] for alias in aliases}


def _names_a_lambda(node: ast.stmt) -> bool:
    match node:
        case ast.Assign([ast.Name()], ast.Lambda()) | ast.AnnAssign(ast.Name(), _, ast.Lambda()):
            return True
    return False


def _is_flat(value: ast.expr) -> bool:
    """A constant, or a container of constants, whose items cannot be changed in place."""
    is_container = isinstance(value, ast.List | ast.Tuple | ast.Set | ast.Dict)
    items = [item for item in ast.iter_child_nodes(value) if isinstance(item, ast.expr)]
    items = [getattr(item, "operand", item) for item in (items if is_container else [value])]
    return all(isinstance(item, ast.Constant) for item in items)


def _by_products(parts: list[ast.AST]) -> set[str]:
    """Names that are taken by the way, as in `f = f(data)` or `with open(path) as f`."""
    taken: set[str] = set()
    meant: set[str] = set()
    for part in parts:
        match part:
            case ast.FunctionDef(name) | ast.alias(asname=str(name)) | ast.alias(name):
                meant.add(name)
            case ast.Assign(targets, value):
                calls = [node.func for node in ast.walk(value) if isinstance(node, ast.Call)]
                called = {node.id for node in calls if isinstance(node, ast.Name)}
                is_deferred = isinstance(value, ast.Lambda)
                for name in _names_in(*targets):
                    (taken if name in called and not is_deferred else meant).add(name)
            case ast.For(target=target) | ast.withitem(optional_vars=ast.expr() as target):
                taken |= _names_in(target)
    return taken - meant


def _names_in(*roots: ast.AST) -> set[str]:
    return {node.id for root in roots for node in ast.walk(root) if isinstance(node, ast.Name)}


def _only_looked_at(parts: list[ast.AST]) -> set[str]:
    """Names that are never called on, passed on or given another name."""
    seen: list[ast.expr] = []
    for part in parts:
        match part:
            case ast.For(iter=value) | ast.comprehension(iter=value) | ast.FormattedValue(value):
                seen.append(value)
            case ast.Subscript(value=value, ctx=ast.Load()) | ast.Compare(comparators=[value]):
                seen.append(value)
            case ast.Call(func=ast.Name(function), args=arguments) if hasattr(builtins, function):
                seen += arguments
    looks = Counter(node.id for node in seen if isinstance(node, ast.Name))
    uses = Counter(node.id for node in parts if isinstance(node, ast.Name))
    return {name for name in looks if looks[name] == uses[name]}
