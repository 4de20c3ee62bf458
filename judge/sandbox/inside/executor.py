"""Runs in the child: loads one program, then calls its function on each request.

The submission shares this process, so the judge trusts nothing that it replies.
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
from types import CoroutineType, FrameType, ModuleType, TracebackType
from typing import Any

from judge.sandbox.inside import interpreter, ipython
from judge.sandbox.inside.forbid import enforce
from judge.sandbox.inside.helpers import OWN_PACKAGE, Helpers, filename_of
from judge.sandbox.inside.probes import PROBES
from judge.sandbox.inside.statements import StatementRunner
from judge.sandbox.inside.wire import receive, reply, send, with_length, write_all
from judge.values.codec import decode, encode
from judge.values.types.iterated import CUT_ITERATOR, ITERATOR, Iterated

_REHEARSALS = 20
_WORTH_A_NOTE_BYTES = 1 << 15
_MAX_FRAMES = 8
_MAX_MESSAGE = 1000


def serve_unconfined() -> None:
    requests, replies = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    interpreter.prepare(sys.argv[1:])
    ipython.install()
    send(replies, os.getpid(), None)
    with suppress(EOFError):
        Executor(replies).serve(requests)


class Executor:
    def __init__(self, replies: int) -> None:
        self._replies = replies
        self._filenames: set[str] = set()
        self._function: Callable[..., object] = print
        self._failures: list[str] = []
        self._reseeds = False
        self._reserve = [bytes(1 << 20)]  # Given back so that MemoryError can be reported.
        if hasattr(_signal, "SIGUSR2"):
            _signal.signal(_signal.SIGUSR2, self._say_where)

    def serve(self, requests: int) -> None:
        while True:
            order, *details = receive(requests)
            answer = getattr(self, order)(*details)
            _flush_prints()
            write_all(self._replies, with_length(answer))

    def rehearse(self) -> None:
        """Python sets much up on first use, such as its compiler. No child should pay for that."""
        self.load("def f(x): return [y for y in x]", "", "f", {}, [], [], False, False, False)
        self.calls([encode([[1, 0.5, "text"]])] * _REHEARSALS, 1, False, 1.0)

    def preload(self, modules: list[str]) -> bytes:
        for name in modules:
            with suppress(Exception):
                __import__(name)
        return reply("returned")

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
        may_draw: bool,
    ) -> bytes:
        self._reseeds = may_draw
        self._filenames = {filename, *map(filename_of, helpers)}
        self._function_name = function
        module = sys.modules["submission"] = ModuleType("submission")
        self._namespace = vars(module)
        self._namespace["get_ipython"] = ipython.Ignored
        try:
            if piecewise:
                self._statements = StatementRunner(
                    source, filename, self._namespace, self._failures
                )
            else:
                code = compile(source, filename, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return reply("uncompilable", details=_describe_syntax(error, filename))
        module.__file__ = filename
        if OWN_PACKAGE in helpers:
            module.__package__ = OWN_PACKAGE
        name = filename.removesuffix(".py")
        if own_helpers and name not in helpers and name not in sys.stdlib_module_names:
            sys.modules.setdefault(name, module)  # One of their modules may import it in turn.
        sys.argv = [filename]
        if muted:
            builtins.print = _print_except_to_terminal
        interpreter.reseed()
        try:
            if helpers:
                sys.meta_path.insert(0, Helpers(helpers, own_helpers * piecewise, self._failures))
            if any(forbidden):
                own = {filename_of(name): helpers[name] for name in own_helpers}
                enforce(own | {filename: source}, *forbidden)
            if not piecewise:
                exec(code, self._namespace)
        except BaseException as error:
            return self._failure(error, 0.0)
        return self._after_statement() if piecewise else self.bind()

    def statement(self, skip: bool, may_fail: bool) -> bytes:
        """Runs the next statement. The judge asks for each, so it knows which one hangs."""
        try:
            if skip:
                self._statements.skip()
            else:
                self._statements.run_next(may_fail=may_fail)
        except BaseException as error:
            return self._failure(error, 0.0)
        return self._after_statement()

    def _after_statement(self) -> bytes:
        failures = "\0".join(field.replace("\0", "") for field in self._failures)
        self._failures.clear()
        details: dict[str, object] = {"findings": [self._statements.next_line]}
        return reply("returned", value=failures.encode(errors="replace"), details=details)

    def bind(self) -> bytes:
        if not callable(function := self._namespace.get(self._function_name)):
            return reply("undefined")
        self._function = function
        return reply("returned")

    def calls(
        self, several: list[bytes], max_items: int, send_arguments: bool, limit: float
    ) -> bytes:
        """Quick calls in a row. It stops early, so that together they stay within one limit."""
        replies, computing, waiting = [], process_time(), monotonic()
        for packed in several:
            replies.append(self.call(packed, max_items, send_arguments, None))
            elapsed = monotonic() - waiting  # Unlike the CPU clock, it needs no system call.
            if elapsed > limit / 15 and (
                elapsed > limit / 3 or process_time() - computing > limit / 15
            ):
                break
        return reply("returned", process_time() - computing, b"".join(replies))

    def call(self, packed: bytes, max_items: int, send_arguments: bool, probe: str | None) -> bytes:
        started: float | None = None
        findings: list[int] = []
        try:
            gc.disable()  # Or it would walk a large argument again and again as that is built.
            arguments = decode(packed)
            gc.enable()
            if self._reseeds:
                interpreter.reseed()
            run = self._function
            if probe:
                run = PROBES[probe](
                    lambda *given: _read(self._function(*given), max_items), findings
                )
            started = process_time()
            value = _read(run(*arguments), max_items)
            seconds = process_time() - started
        except BaseException as error:
            seconds = 0.0 if started is None else process_time() - started
            return self._failure(error, seconds, findings)
        try:
            result = encode(value)
        except BaseException as error:
            ending = "out_of_memory" if isinstance(error, MemoryError) else "unsendable"
            return reply(ending, seconds)
        changed = _changed(arguments, packed, send_arguments)
        return reply(
            "returned", seconds, result, changed, {"findings": findings} if probe else None
        )

    def _failure(
        self, error: BaseException, seconds: float, findings: list[int] | None = None
    ) -> bytes:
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
        return reply(ending, seconds, details=details)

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
        details: dict[str, object] = {"frames": self._own(reversed(stack))}
        _flush_prints()
        write_all(self._replies, with_length(reply("timed_out", details=details)))
        os._exit(1)


def _flush_prints() -> None:
    with suppress(Exception):  # The submission may have closed or replaced the stream.
        sys.stdout.flush()


def _changed(arguments: list[object], packed: bytes, send_arguments: bool) -> bytes | None:
    """Unless they are asked for, a change earns only a note, for which small cases are enough."""
    if not send_arguments and len(packed) > _WORTH_A_NOTE_BYTES:
        return None
    try:
        after = encode(arguments)
    except (ValueError, RecursionError):
        after = encode([None] * len(arguments))
    if after == packed:
        return None
    return after if send_arguments else b""


def _read(value: object, max_items: int) -> object:
    """A generator does its work when it is read, so reading it is part of the call."""
    if type(value) is CoroutineType:
        value.close()  # Or Python's warning would seem to be a print.
    if type(value) is list or not isinstance(value, Iterator):
        return value
    items = list(islice(value, max_items + 1))
    return Iterated(ITERATOR if len(items) <= max_items else CUT_ITERATOR, items[:max_items])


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
