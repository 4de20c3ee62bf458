"""A problem's rules on imports and calls: read from the source, then watched as it runs."""

import builtins
import importlib
import sys
from collections.abc import Callable, Iterator
from types import BuiltinFunctionType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import ast


class ForbiddenError(BaseException):
    """Not an Exception, so that a submission's `except Exception` does not hide it."""


def enforce(sources: dict[str, str], imports: list[str], calls: list[str]) -> None:
    for filename, source in sources.items():
        for line, message in _breaches(source, imports, calls):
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


def _import_breach(module: str, imports: list[str]) -> str | None:
    for rule in imports:
        if f"{module}.".startswith(f"{rule}."):
            return f"this problem does not allow importing {rule}"
    return None


def _call_breach(rule: str) -> str:
    return f"this problem does not allow calling {rule}"


def _breaches(source: str, imports: list[str], calls: list[str]) -> Iterator[tuple[int, str]]:
    import ast

    nodes = list(_outside_main_guard(ast.parse(source)))
    origins: dict[str, str] = {}
    own: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                if message := _import_breach(prefix + alias.name, imports):
                    yield node.lineno, message
                origins[alias.asname or alias.name] = prefix + alias.name
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            own.add(node.name)
        elif isinstance(node, ast.arg):
            own.add(node.arg)
        elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            own.add(node.id if isinstance(node, ast.Name) else node.attr)
    starred = [origin[:-1] for origin in origins.values() if origin.endswith(".*")]
    hints = {
        id(part)
        for node in nodes
        for hint in (getattr(node, "annotation", None), getattr(node, "returns", None))
        if hint
        for part in ast.walk(hint)
    }
    for node in nodes:
        if isinstance(node, ast.Name | ast.Attribute) and id(node) not in hints:
            first, dot, rest = ast.unparse(node).partition(".")
            names = [origins.get(first, first) + dot + rest]
            names += [module + first + dot + rest for module in starred]
            for rule in calls:
                if any(_is_use_of(rule, name, own) for name in names):
                    yield node.lineno, _call_breach(rule)


def _is_use_of(rule: str, name: str, own: set[str]) -> bool:
    owner, _, last = rule.rpartition(".")
    if not owner and hasattr(builtins, last):
        return name == f"builtins.{last}" or (name == last and last not in own)
    # `sort` or `list.sort` is a method of anything, and numpy's functions are methods too.
    if not owner or hasattr(builtins, owner) or owner == "numpy":
        return name.endswith(f".{last}") and last not in own
    return name == rule


def _outside_main_guard(node: "ast.AST") -> "Iterator[ast.AST]":
    import ast

    waiting = [node]
    while waiting:
        node = waiting.pop()
        yield node
        guarded = isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'"
        children = (
            node.orelse if isinstance(node, ast.If) and guarded else ast.iter_child_nodes(node)
        )
        waiting.extend(reversed(list(children)))
