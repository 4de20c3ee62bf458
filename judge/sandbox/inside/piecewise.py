"""Runs a notebook's statements one by one, going on past any that fails, as its author could."""

from contextlib import suppress
from typing import Any


def run_piecewise(source: str, filename: str, namespace: dict[str, Any]) -> None:
    import __future__

    import ast

    lazy_hints = __future__.annotations.compiler_flag  # A hint may name a package that is missing.
    for statement in ast.parse(source).body:
        pieces = [statement]
        if isinstance(statement, ast.Import):
            pieces = [ast.copy_location(ast.Import([name]), statement) for name in statement.names]
        for piece in pieces:
            with suppress(Exception, SystemExit):
                code = compile(ast.Module([piece], []), filename, "exec", lazy_hints, True)
                exec(code, namespace)
