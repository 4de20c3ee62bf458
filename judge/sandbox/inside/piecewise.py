"""Runs a notebook's statements one by one, going on past any that fails, as its author could."""

from contextlib import suppress
from typing import Any


def run_piecewise(source: str, filename: str, function: str, namespace: dict[str, Any]) -> None:
    import __future__

    import ast

    def run(statement: ast.stmt) -> None:
        lazy_hints = __future__.annotations.compiler_flag  # A hint may name a missing package.
        exec(compile(ast.Module([statement], []), filename, "exec", lazy_hints, True), namespace)

    statements = ast.parse(source).body
    last = [one for one in statements if getattr(one, "name", None) == function][-1:]
    for statement in statements:
        with suppress(*(() if statement in last else (Exception, SystemExit))):
            run(statement)
        # One missing package must not take with it the others that the statement imports.
        for node in () if hasattr(statement, "name") else ast.walk(statement):
            for name in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
                if (name.asname or name.name) not in namespace:
                    alone = type(node)(**vars(node) | {"names": [name]})
                    with suppress(Exception):
                        run(alone)  # type: ignore[arg-type]
