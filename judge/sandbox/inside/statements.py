"""Runs a file's top-level statements one by one, going on past any that fails, as Jupyter would."""

import __future__

from contextlib import suppress
from typing import Any

_SYNTAX_ALONE = 0x400  # ast.PyCF_ONLY_AST
_LAZY_HINTS = __future__.annotations.compiler_flag
_MAX_FAILURES = 40
_MAX_MESSAGE = 200


class StatementRunner:
    """`failures` gains four fields for each statement that is passed over."""

    def __init__(self, source: str, filename: str, namespace: dict[str, Any], failures: list[str]):
        self._tree: Any = compile(source, filename, "exec", _SYNTAX_ALONE, dont_inherit=True)
        self._waiting = self._tree.body[::-1]
        self._filename, self._namespace, self._failures = filename, namespace, failures
        self._flags = 0

    @property
    def next_line(self) -> int:
        """Where the next statement starts, or 0 after the last."""
        if not self._waiting:
            return 0
        statement = self._waiting[-1]
        decorators = getattr(statement, "decorator_list", [])
        return int(min(one.lineno for one in [statement, *decorators]))

    def skip(self) -> None:
        self._waiting.pop()

    def run_next(self, *, may_fail: bool = True) -> None:
        line, statement = self.next_line, self._waiting.pop()
        try:
            self._run_with_any_hints(statement)
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            if isinstance(error, MemoryError) or not may_fail:
                raise
            message = ""
            with suppress(Exception):
                message = str(error)[:_MAX_MESSAGE]
            if len(self._failures) < 4 * _MAX_FAILURES:
                self._failures += self._filename, str(line), type(error).__name__[:80], message
            self._import_the_rest(statement)
        if hasattr(statement, "handlers"):  # It may have hidden its own failure.
            self._import_the_rest(statement)

    def _run_with_any_hints(self, statement: Any) -> None:
        try:
            self._run(statement, self._flags)
        except Exception:
            if not hasattr(statement, "name") and not hasattr(statement, "annotation"):
                raise
            self._run(statement, _LAZY_HINTS)  # A type hint may name a missing package.

    def _run(self, statement: Any, flags: int) -> None:
        code = compile(type(self._tree)([statement], []), self._filename, "exec", flags, True)
        if getattr(statement, "module", None) == "__future__":
            self._flags |= code.co_flags & _LAZY_HINTS
        exec(code, self._namespace)

    def _import_the_rest(self, statement: Any) -> None:
        """One missing package must not take with it the others that the statement imports."""
        is_block = hasattr(statement, "body") and not hasattr(statement, "name")
        for node in statement.body if is_block else [statement]:
            is_import = type(node).__name__.startswith("Import")
            for name in node.names if is_import else ():
                if (name.asname or name.name) not in self._namespace:
                    with suppress(Exception):
                        self._run(type(node)(**vars(node) | {"names": [name]}), 0)
