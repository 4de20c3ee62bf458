"""A problem's rules on imports and calls: read from the source, then watched as it runs."""

import ast
import builtins
import importlib
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, product
from types import BuiltinFunctionType
from typing import Any

_SYNTAX: dict[str, tuple[Any, str]] = {
    "for": (ast.For | ast.AsyncFor, "`for` loops"),
    "while": (ast.While, "`while` loops"),
    "comprehension": (
        ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp,
        "comprehensions",
    ),
    "recursion": (ast.FunctionDef, "recursion"),
    "if": (ast.If | ast.IfExp, "`if`"),
    "lambda": (ast.Lambda, "`lambda`"),
    "try": (ast.Try | ast.TryStar, "`try`"),
    "class": (ast.ClassDef, "classes"),
    "global": (ast.Global, "`global`"),
    "slice": (ast.Slice, "slices"),
    "f-string": (ast.JoinedStr, "f-strings"),
    "break": (ast.Break, "`break`"),
}


class ForbiddenError(BaseException):
    """Not an Exception, so that a submission's `except Exception` does not hide it."""


def enforce(
    sources: dict[str, str],
    imports: Sequence[str],
    calls: Sequence[str],
    syntax: Sequence[str],
    *,
    is_program: bool,
) -> None:
    """What is under `if __name__ == "__main__":` counts only in a program, where it runs."""
    own_modules = {"", *(name.removesuffix(".py").partition("/")[0] for name in sources)}
    own_modules -= {"numpy", *sys.stdlib_module_names}
    for filename, source in sources.items():
        tree = ast.parse(source)
        nodes = list(ast.walk(tree) if is_program else _outside_main_guard(tree))
        for line, message in chain(
            _breaches(nodes, own_modules, imports, calls), _syntax_breaches(nodes, syntax)
        ):
            error = ForbiddenError(message)
            vars(error)["judge_frames"] = [[filename, line, ""]]
            raise error

    def guard(owner: object, name: str, complaint: Callable[..., str | None]) -> None:
        original = getattr(owner, name)

        def guarded(*arguments: Any, **options: Any) -> Any:
            # Libraries that the submission calls may use what it may not.
            direct = sys._getframe(1).f_code.co_filename in (*sources, "<string>")
            if direct and (message := complaint(*arguments, **options)):
                raise ForbiddenError(message)
            return original(*arguments, **options)

        setattr(owner, name, guarded)

    if imports:
        for owner, name in ((builtins, "__import__"), (importlib, "import_module")):
            guard(owner, name, lambda name, *_, **__: _import_breach(name, imports))
    for rule in calls:
        if isinstance(getattr(builtins, rule, None), BuiltinFunctionType):
            guard(builtins, rule, lambda *_, _rule=rule, **__: _call_breach(_rule))


def _import_breach(module: str, imports: Sequence[str]) -> str | None:
    for rule in imports:
        if f"{module}.".startswith(f"{rule}."):
            return f"this problem does not allow importing {rule}"
    return None


def _call_breach(rule: str) -> str:
    return f"this problem does not allow calling {rule}"


def _breaches(
    nodes: list[ast.AST], own_modules: set[str], imports: Sequence[str], calls: Sequence[str]
) -> Iterator[tuple[int, str]]:
    origins: dict[str, str] = {}
    starred = []
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module or ''}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                if message := _import_breach(prefix + alias.name, imports):
                    yield node.lineno, message
                origins[alias.asname or alias.name] = prefix + alias.name
                starred += [prefix] * (alias.name == "*")
    hints = {
        id(part)
        for node in nodes
        for hint in (getattr(node, "annotation", None), getattr(node, "returns", None))
        if hint
        for part in ast.walk(hint)
    }
    own_attributes, own_variables = _own_attributes(nodes), _own_variables(nodes[0], set())
    for node in nodes:
        match node:
            case ast.Call(ast.Name("getattr"), [owner, ast.Constant(str(attribute)), *_]):
                node = ast.copy_location(ast.Attribute(owner, attribute, ast.Load()), node)
        if not isinstance(node, ast.Name | ast.Attribute) or id(node) in hints:
            continue
        first, dot, rest = ast.unparse(node).partition(".")
        if first in origins:
            names = [origins[first] + dot + rest]
            if names[0].partition(".")[0] in own_modules:
                continue  # That module's own text is read too.
        elif id(node) in own_variables or getattr(node, "attr", None) in own_attributes:
            continue
        else:
            names = [prefix + first + dot + rest for prefix in ("", *starred)]
        for rule in calls:
            if any(_is_use_of(rule, name) for name in names):
                yield node.lineno, _call_breach(rule)


def _syntax_breaches(nodes: list[ast.AST], syntax: Sequence[str]) -> Iterator[tuple[int, str]]:
    for node, word in product(nodes, syntax):
        kinds, what = _SYNTAX[word]
        is_guard = isinstance(node, ast.If) and _is_main_guard(node)
        if (
            isinstance(node, kinds)
            and not is_guard
            and (word != "recursion" or _reaches_itself(node, nodes))
        ):
            yield getattr(node, "lineno", 1), f"this problem does not allow {what}"


def _reaches_itself(start: Any, nodes: list[ast.AST]) -> bool:
    """Whether a function calls itself by its name or on `self`, directly or through others."""
    functions = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}
    called = [start]
    for function in called:
        for call in (node for node in _in_scope(function) if isinstance(node, ast.Call)):
            other = functions.get(ast.unparse(call.func).removeprefix("self."))
            if other is start:
                return True
            called += [other] if other and other not in called else []
    return False


def _is_use_of(rule: str, name: str) -> bool:
    owner, _, last = rule.rpartition(".")
    if not owner and hasattr(builtins, last):
        return name in (last, f"builtins.{last}")
    # `sort` or `list.sort` is a method of anything, and numpy's functions are methods too.
    if not owner or hasattr(builtins, owner) or owner == "numpy":
        return name.endswith(f".{last}")
    return name == rule


def _own_attributes(nodes: list[ast.AST]) -> set[str]:
    """The methods and fields of the source's own classes."""
    names = {name for node in nodes if isinstance(node, ast.ClassDef) for name in _bound_in(node)}
    attributes = (node for node in nodes if isinstance(node, ast.Attribute))
    return names | {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}


def _own_variables(scope: ast.AST, outer: set[str]) -> set[int]:
    """The id of each name that means a variable or a function of the source's own."""
    visible, found = outer | _bound_in(scope), set()
    for node in _in_scope(scope):
        if isinstance(node, ast.Name) and node.id in visible:
            found.add(id(node))
        elif _is_scope(node):
            found |= _own_variables(node, outer if isinstance(scope, ast.ClassDef) else visible)
    return found


def _bound_in(scope: ast.AST) -> set[str]:
    names = set()
    for node in _in_scope(scope):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif _is_scope(node):
            names.add(getattr(node, "name", ""))
    return names


def _in_scope(scope: ast.AST) -> Iterator[ast.AST]:
    waiting = list(ast.iter_child_nodes(scope))
    for node in waiting:
        yield node
        waiting += () if _is_scope(node) else ast.iter_child_nodes(node)


def _is_scope(node: ast.AST) -> bool:
    return isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef)


def _outside_main_guard(node: ast.AST) -> Iterator[ast.AST]:
    waiting = [node]
    while waiting:
        node = waiting.pop()
        yield node
        guarded = isinstance(node, ast.If) and _is_main_guard(node)
        children = (
            node.orelse if isinstance(node, ast.If) and guarded else ast.iter_child_nodes(node)
        )
        waiting.extend(reversed(list(children)))


def _is_main_guard(node: ast.If) -> bool:
    return ast.unparse(node.test) == "__name__ == '__main__'"
