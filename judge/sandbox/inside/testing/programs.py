"""Stands in for `subprocess.Popen`, so that a test can run the submission as a program.

The sandbox starts no process. The submission's own runs the file once its input is complete.
"""

import io
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable
from typing import Any, Self

Run = Callable[[str, list[str]], tuple[str, str, int]]  # From input and arguments.


def install(module: str, run: Run) -> None:
    command = re.compile(rf"(python[\d.]*\0(-[uBI]\0)*)?(-m\0(\w+\.)*{module}|{module}\.py)(\0|$)")

    def start(args: Any, *_: Any, **options: Any) -> _Program:
        words = shlex.split(args) if isinstance(args, str) else list(map(os.fspath, args))
        if not (found := command.match("\0".join(map(os.path.basename, words)))):
            raise PermissionError(f"a test can start no process but `python {module}.py`")
        return _Program(args, words[found[0].rstrip("\0").count("\0") + 1 :], run, options)

    vars(subprocess)["Popen"] = start


class _Input(io.BytesIO):
    def close(self) -> None:
        """What was written is still needed."""


class _Program:
    def __init__(self, args: Any, argv: list[str], run: Run, options: dict[str, Any]) -> None:
        self.args, self._argv, self._run, self._options = args, argv, run, options
        self._is_text = any(map(options.get, ("text", "encoding", "universal_newlines", "errors")))
        self._input, self.returncode = _Input(), None
        self.stdin = self._stream(self._input) if options.get("stdin") == subprocess.PIPE else None
        if hasattr(given := options.get("stdin"), "read"):
            self._input.write(_as_bytes(given.read()))  # type: ignore[union-attr]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.wait()

    def __getattr__(self, name: str) -> Any:
        """`stdout` and `stderr` are there once it has run."""
        if name not in ("stdout", "stderr") or self.returncode is not None:
            raise AttributeError(name)
        self.wait()
        return getattr(self, name)

    def communicate(self, input: Any = None, timeout: float | None = None) -> tuple[Any, ...]:
        self._input.write(_as_bytes(input or b""))
        return tuple(stream and stream.read() for stream in (self.stdout, self.stderr))

    def wait(self, timeout: float | None = None) -> Any:
        if self.returncode is None:
            out, errors, status = self._run(self._input.getvalue().decode(), self._argv)
            if self._options.get("stderr") == subprocess.STDOUT:
                out += errors
            vars(self).update(returncode=int(status))
            for name, text in (("stdout", str(out)), ("stderr", str(errors))):
                target = self._options.get(name)
                piped = target == subprocess.PIPE
                setattr(self, name, self._stream(io.BytesIO(text.encode())) if piped else None)
                if target is None or hasattr(target, "write"):
                    is_binary = "b" in getattr(target, "mode", "")
                    (target or getattr(sys, name)).write(text.encode() if is_binary else text)
        return self.returncode

    poll = kill = terminate = wait

    def _stream(self, data: io.BytesIO) -> Any:
        return io.TextIOWrapper(data, "utf-8", write_through=True) if self._is_text else data


def _as_bytes(data: str | bytes) -> bytes:
    return data.encode() if isinstance(data, str) else data
