"""Runs in the child: loads one program, then calls its function on each request.

Every reply is [ending, seconds, value, changed arguments, details]. The judge trusts none of it.
"""

import _signal  # type: ignore[import-not-found]
import builtins
import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from time import monotonic, process_time
from types import FrameType, ModuleType, TracebackType
from typing import Any

from judge.sandbox.inside import interpreter
from judge.sandbox.inside.forbid import enforce
from judge.sandbox.inside.helpers import OWN_PACKAGE, Helpers, filename_of
from judge.sandbox.inside.piecewise import run_piecewise
from judge.sandbox.inside.probes import PROBES
from judge.sandbox.inside.wire import receive, send
from judge.values.codec import CUT_ITERATOR, ITERATOR, Series, decode, encode

_SYNTAX_ALONE = 0x400  # ast.PyCF_ONLY_AST
_REHEARSALS = 20
_MAX_FRAMES = 8
_MAX_MESSAGE = 1000


def serve_unconfined() -> None:
    requests, replies = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    interpreter.prepare(with_numpy=sys.argv[1] == "numpy")
    send(replies, os.getpid(), None)
    with suppress(EOFError):
        Worker(replies).serve(requests)


class Worker:
    def __init__(self, replies: int) -> None:
        self._replies = replies
        self._filenames: set[str] = set()
        self._function: Callable[..., object] = print
        self._reserve = [bytes(1 << 20)]  # Given back so that MemoryError can be reported.
        if hasattr(_signal, "SIGUSR2"):
            _signal.signal(_signal.SIGUSR2, self._say_where)

    def serve(self, requests: int) -> None:
        while True:
            order, *details = receive(requests)
            reply = getattr(self, order)(*details)
            with suppress(OSError, ValueError, AttributeError):
                sys.stdout.flush()
            send(self._replies, *reply)

    def rehearse(self) -> None:
        """Python sets much up on first use, such as its compiler. No child should pay for that."""
        self.load("def f(x): return [y for y in x]", "", "f", {}, [], [], False, False)
        self.calls([encode([[1, 0.5, "text"]])] * _REHEARSALS, 1, False, 1.0)

    def preload(self, modules: list[str]) -> list[object]:
        for name in modules:
            with suppress(Exception):
                __import__(name)
        return ["returned", 0.0, b"", None, None]

    def load(
        self,
        source: str,
        filename: str,
        function: str,
        helpers: dict[str, str],
        forbidden: list[list[str]],
        own_helpers: list[str],
        piecewise: bool,
        muted: bool,
    ) -> list[object]:
        self._filenames = {filename, *map(filename_of, helpers)}
        try:
            flags = _SYNTAX_ALONE if piecewise else 0
            code = compile(source, filename, "exec", flags, dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return ["uncompilable", 0.0, b"", None, _describe_syntax(error, filename)]
        module = sys.modules["submission"] = ModuleType("submission")
        module.__file__ = filename
        if OWN_PACKAGE in helpers:
            module.__package__ = OWN_PACKAGE
        sys.argv = [filename]
        if muted:
            builtins.print = _print_except_to_terminal
        interpreter.reseed()
        try:
            if helpers:
                sys.meta_path.insert(0, Helpers(helpers))
            if any(forbidden):
                own = {filename_of(name): helpers[name] for name in own_helpers}
                enforce(own | {filename: source}, *forbidden)
            if piecewise:
                run_piecewise(source, filename, function, vars(module))
            else:
                exec(code, vars(module))
        except BaseException as error:
            return self._failure(error, 0.0)
        if not callable(vars(module).get(function)):
            return ["undefined", 0.0, b"", None, None]
        self._function = vars(module)[function]
        return ["returned", 0.0, b"", None, None]

    def calls(
        self, several: list[bytes], max_items: int, send_arguments: bool, limit: float
    ) -> list[object]:
        """Quick calls in a row. It stops early, so that together they stay within one limit."""
        replies, computing, waiting = [], process_time(), monotonic()
        for packed in several:
            replies.append(self.call(packed, max_items, send_arguments, None))
            if process_time() - computing > limit / 15 or monotonic() - waiting > limit / 3:
                break
        return ["returned", process_time() - computing, encode(replies), None, None]

    def call(
        self, packed: bytes, max_items: int, send_arguments: bool, probe: str | None
    ) -> list[object]:
        started = process_time()
        findings: list[int] = []
        try:
            gc.disable()  # Or it would walk a large argument again and again as that is built.
            arguments = decode(packed)
            gc.enable()
            interpreter.reseed()
            run = self._function
            if probe:
                run = PROBES[probe](_reading(run, max_items), findings)
            started = process_time()
            value = _reading(run, max_items)(*arguments)
            seconds = process_time() - started
        except BaseException as error:
            return self._failure(error, process_time() - started, findings if probe else None)
        try:
            result = encode(value)
        except BaseException as error:
            ending = "out_of_memory" if isinstance(error, MemoryError) else "unsendable"
            return [ending, seconds, b"", None, None]
        try:
            after = encode(arguments)
        except (ValueError, RecursionError):
            after = encode([None] * len(arguments))
        changed = None if after == packed else after if send_arguments else b""
        return ["returned", seconds, result, changed, {"findings": findings} if probe else None]

    def _failure(
        self, error: BaseException, seconds: float, findings: list[int] | None = None
    ) -> list[object]:
        if isinstance(error, MemoryError):
            self._reserve.clear()
        try:
            message = str(error)[:_MAX_MESSAGE]
        except BaseException:
            message = ""
        frames = self._own(_frames_of(error.__traceback__)) + vars(error).get("judge_frames", [])
        lineage = [kind.__name__ for kind in type(error).__mro__[:20]]
        ending = "out_of_memory" if isinstance(error, MemoryError) else "raised"
        details = {"lineage": lineage, "message": message, "frames": frames, "findings": findings}
        return [ending, seconds, b"", None, details]

    def _own(self, frames: Iterator[tuple[FrameType, int]]) -> list[list[object]]:
        own: list[list[object]] = []
        for frame, line in frames:
            entry: list[object] = [frame.f_code.co_filename, line or 0, frame.f_code.co_name[:80]]
            if entry[0] in self._filenames and entry not in own[-2:]:
                own = [*own[1 - _MAX_FRAMES :], entry]
        return own

    def _say_where(self, _signal_number: int, frame: FrameType | None) -> None:
        stack = []
        while frame:
            stack.append((frame, frame.f_lineno))
            frame = frame.f_back
        details = {"lineage": [], "message": "", "frames": self._own(reversed(stack))}
        send(self._replies, "timed_out", 0.0, b"", None, details)
        os._exit(1)


def _reading(function: Callable[..., object], max_items: int) -> Callable[..., object]:
    """A generator does its work when it is read, so reading it is part of the call."""

    def call(*arguments: object) -> object:
        value = function(*arguments)
        if isinstance(value, Iterator):
            items = list(islice(value, max_items + 1))
            return Series(ITERATOR if len(items) <= max_items else CUT_ITERATOR, items[:max_items])
        return value

    return call


def _frames_of(traceback: TracebackType | None) -> Iterator[tuple[FrameType, int]]:
    while traceback:
        yield traceback.tb_frame, traceback.tb_lineno
        traceback = traceback.tb_next


def _describe_syntax(error: BaseException, filename: str) -> dict[str, object]:
    line = getattr(error, "lineno", None)
    return {
        "lineage": [type(error).__name__],
        "message": (getattr(error, "msg", None) or str(error))[:_MAX_MESSAGE],
        "frames": [[filename, line, ""]] if line else [],
        "column": getattr(error, "offset", None) or 0,
    }


def _print_except_to_terminal(*values: object, _print: Any = print, **options: Any) -> None:
    if options.get("file") not in (None, sys.__stdout__, sys.__stderr__) or (
        sys.stdout is not sys.__stdout__
    ):
        _print(*values, **options)
