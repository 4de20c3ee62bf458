"""Runs in the child: loads one program, then runs a script on each request.

The submission shares this process, so the judge trusts nothing that it replies.
"""

import _signal  # type: ignore[import-not-found]
import builtins
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from os import _exit  # A program is given another under that name.
from time import monotonic, process_time
from types import FrameType, ModuleType, TracebackType
from typing import Any, NoReturn

from judge.base.channels import Channel
from judge.sandbox.inside import interpreter, ipython
from judge.sandbox.inside.helpers import OWN_PACKAGE, filename_of, helper_importer
from judge.sandbox.inside.scripts import ScriptRunner
from judge.sandbox.inside.statements import StatementRunner
from judge.sandbox.inside.wire import receive, reply, send, value_reply, with_length, write_all
from judge.values.codec import decode, encode
from judge.values.types.objects import RECORD_CLASSES

_WARM_UP_CALLS = 20
_MAX_FRAMES = 8
_RULES = ("imports", "calls", "syntax")
_MAX_MESSAGE = 1000


def serve_unconfined() -> None:
    requests, replies = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    interpreter.prepare(sys.argv[1:])
    ipython.install()
    interpreter.preload(sys.argv[1:])
    executor, tempfile = Executor(replies), import_module("tempfile")
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stderr, suppress(EOFError):
        executor.streams = [stdin.fileno(), stderr.fileno()]
        send(replies, os.getpid(), None)
        executor.serve(requests)


class Executor:
    """Answers the judge's requests. A request names the method that gives its reply."""

    def __init__(self, replies: int) -> None:
        self._replies = replies
        self._filenames: set[str] = set()
        self._failures: list[str] = []
        self.streams: list[int] = []  # Two empty files for a workspace.
        self._reserve = [bytes(1 << 20)]  # Given back so that MemoryError can be reported.
        if hasattr(_signal, "SIGUSR2"):
            _signal.signal(_signal.SIGUSR2, self._say_where)

    def serve(self, requests: int) -> None:
        self._requests = requests
        order, *details = receive(requests)
        while True:
            order, *details = self._answer(getattr(self, order)(*details))

    def _answer(self, answer: bytes) -> Any:
        _flush_prints()
        write_all(self._replies, with_length(answer))
        return receive(self._requests)

    def converse(self, module: str, first: bytes) -> bytes:
        """Hands the process to one of the judge's modules, which goes on through `exchange`."""
        try:
            return bytes(sys.modules[module].converse(self, first))
        except MemoryError as error:
            return self._stopped_by(error)

    def exchange(self, answer: bytes) -> bytes:
        """Gives the message that the next `converse` request carries."""
        return bytes(self._answer(answer)[-1])

    def warm_up(self) -> None:
        """Python sets much up on first use, such as its compiler. No child should pay for that."""
        self.load("def f(x): return [y for y in x]", "", "f", {}, {})
        steps = [None, ["f", encode([[1, 0.5, "text"]]), Channel.VALUE.value, []]]
        self.run_batch(encode([steps] * _WARM_UP_CALLS), 1, 1.0)

    def preload(self, modules: list[str]) -> bytes:
        interpreter.preload(modules)
        return reply("finished")

    def load(
        self,
        source: str,
        filename: str,
        function: str,
        helpers: dict[str, str],
        options: dict[str, Any],
    ) -> bytes:
        """`options` holds those of the other fields of the Program that are set, and `muted`."""
        piecewise, own_helpers = options.get("piecewise", False), [*options.get("own_helpers", ())]
        self._filenames = {filename, *map(filename_of, helpers)}
        module = sys.modules["submission"] = ModuleType("submission")
        self._namespace = vars(module)
        self._namespace["get_ipython"] = ipython.Ignored
        RECORD_CLASSES.update(options.get("records", ()))
        shared = [name for name in helpers if name not in own_helpers]
        options |= {"is_loaded": True} if source else {}
        options |= {"function": function, "filename": filename, "shared_helpers": shared}
        self.scripts = ScriptRunner(self._namespace, options, self.describe, self._reply_and_exit)
        try:
            if not source and "main" in options:
                _ = self.scripts.main
            if piecewise:
                self._statements = StatementRunner(source, filename, vars(module), self._failures)
            else:
                code = compile(source, filename, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            return reply("uncompilable", error=_describe_syntax(error, filename))
        module.__file__ = filename
        if OWN_PACKAGE in helpers:
            module.__package__ = OWN_PACKAGE
        name = filename.removesuffix(".py")
        if own_helpers and name not in helpers and name not in sys.stdlib_module_names:
            sys.modules.setdefault(name, module)  # One of their modules may import it in turn.
        if (handed_in_as := options.get("module")) and handed_in_as not in sys.stdlib_module_names:
            sys.modules[handed_in_as] = module
        if "has_workspace" in options:
            self._open_workspace(options.get("files", {}))
        sys.argv = [filename]
        if "muted" in options:
            builtins.print = _print_except_to_terminal
        interpreter.reseed()
        try:
            if helpers:
                importer = helper_importer(helpers, own_helpers * piecewise, self._failures)
                sys.meta_path.insert(0, importer)
            if any(rules := [options.get(f"forbidden_{key}", ()) for key in _RULES]):
                from judge.sandbox.inside.forbid import enforce

                own = {filename_of(name): helpers[name] for name in own_helpers}
                own[filename] = source or options.get("main", "")
                enforce(own, *rules, is_program=not source)
            if not piecewise:
                exec(code, self._namespace)
        except BaseException as error:
            return self._stopped_by(error)
        return self._after_statement() if piecewise else self.bind()

    def statement(self, skip: bool, may_fail: bool) -> bytes:
        """Runs the next statement. The judge asks for each, so it knows which one hangs."""
        try:
            if skip:
                self._statements.skip()
            else:
                self._statements.run_next(may_fail=may_fail)
        except BaseException as error:
            return self._stopped_by(error)
        return self._after_statement()

    def _after_statement(self) -> bytes:
        failures = "\0".join(field.replace("\0", "") for field in self._failures)
        self._failures.clear()
        return value_reply(failures.encode(errors="replace"), findings=[self._statements.next_line])

    def bind(self) -> bytes:
        return reply("finished" if self.scripts.bind() else "undefined")

    def run_batch(self, scripts: bytes, max_items: int, limit: float) -> bytes:
        """Quick scripts in a row. It stops early, so that together they stay within one limit."""
        replies, computing, waiting = [], process_time(), monotonic()
        for steps in decode(scripts):
            replies.append(self._run(steps, max_items, ""))
            elapsed = monotonic() - waiting  # Unlike the CPU clock, it needs no system call.
            if elapsed > limit / 15 and (
                elapsed > limit / 3 or process_time() - computing > limit / 15
            ):
                break
        return value_reply(b"".join(replies), process_time() - computing)

    def run(self, script: bytes, max_items: int, probe: str) -> bytes:
        return self._run(decode(script), max_items, probe)

    def _run(self, script: list[Any], max_items: int, probe: str) -> bytes:
        try:
            return self.scripts.run(script, max_items, probe)
        except MemoryError as error:
            return self._stopped_by(error)

    def _open_workspace(self, files: dict[str, bytes]) -> None:
        from judge.sandbox.inside.workspace import Workspace  # Only some fork servers load it.

        self.scripts.workspace = Workspace(self.streams, files)

    def _stopped_by(self, error: BaseException) -> bytes:
        if isinstance(error, MemoryError):
            self._reserve.clear()
        ending = "out_of_memory" if isinstance(error, MemoryError) else "raised"
        return reply(ending, error=self.describe(error))

    def describe(self, error: BaseException) -> bytes:
        """The encoded fields of an ErrorInfo."""
        try:
            message = str(error)[:_MAX_MESSAGE]
        except BaseException:
            message = ""
        earlier = object.__getattribute__(error, "__dict__").get("judge_frames", [])
        frames = self._own(_frames_of(error.__traceback__)) + earlier
        return encode([[kind.__name__ for kind in type(error).__mro__[:20]], message, frames, 0])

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
        place = encode([[], "", self._own(reversed(stack)), 0])
        self._reply_and_exit(reply("timed_out", error=place))

    def _reply_and_exit(self, answer: bytes) -> NoReturn:
        _flush_prints()
        write_all(self._replies, with_length(answer))
        _exit(1)


def _flush_prints() -> None:
    with suppress(Exception):  # The submission may have closed or replaced the stream.
        sys.stdout.flush()


def _frames_of(traceback: TracebackType | None) -> Iterator[tuple[FrameType, int]]:
    while traceback:
        yield traceback.tb_frame, traceback.tb_lineno
        traceback = traceback.tb_next


def _describe_syntax(error: BaseException, filename: str) -> bytes:
    line, column = getattr(error, "lineno", None), getattr(error, "offset", None) or 0
    message = (getattr(error, "msg", None) or str(error))[:_MAX_MESSAGE]
    return encode([[type(error).__name__], message, [[filename, line, ""]] if line else [], column])


def _print_except_to_terminal(*values: object, _print: Any = print, **options: Any) -> None:
    if options.get("file") not in (None, sys.__stdout__, sys.__stderr__) or (
        sys.stdout is not sys.__stdout__
    ):
        _print(*values, **options)
