"""Runs in the child: runs a script's steps against the loaded program, and records the channels."""

import errno
import gc
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from importlib import import_module
from itertools import islice
from time import process_time
from types import CodeType, CoroutineType
from typing import TYPE_CHECKING, Any, NoReturn

from judge.base.channels import Channel, pack_step
from judge.sandbox.inside import interpreter
from judge.sandbox.inside.probes import PROBES, Evaluate
from judge.sandbox.inside.wire import reply
from judge.values.codec import decode, encode
from judge.values.types.iterated import CUT_ITERATOR, ITERATOR, Iterated

if TYPE_CHECKING:
    from judge.sandbox.inside.workspace import Workspace

_WORTH_A_NOTE_BYTES = 1 << 12
_ARGUMENTS, _VALUE, _OUTPUT = Channel.ARGUMENTS.value, Channel.VALUE.value, Channel.OUTPUT.value
_NO_ROOM = (errno.ENOSPC, errno.EFBIG)


class ScriptRunner:
    """`options` are the fields of the Program that are set."""

    def __init__(
        self,
        namespace: dict[str, Any],
        options: dict[str, Any],
        describe: Callable[[BaseException], bytes],
        reply_and_exit: Callable[[bytes], NoReturn],
    ) -> None:
        self._namespace, self.options, self._describe = namespace, options, describe
        self._reseeds, self._function_name = "may_draw" in options, ""
        self.workspace: Workspace | None = None
        self._reply_and_exit = reply_and_exit

    def bind(self) -> bool:
        """Whether the program defines any of the names that it should."""
        name = self.options.get("function", "")
        names = self.options.get("names") or [name] * bool(name)
        self._function: Any = self._namespace.get(name)
        self._function_name = name if callable(self._function) else ""
        if list(names) == [name]:
            return bool(self._function_name)
        return not names or "main" in self.options or any(one in self._namespace for one in names)

    def run(self, script: list[Any], max_items: int, probe: str) -> bytes:
        """Gives the reply. Raises MemoryError."""
        self._scope: _Scope | None = None
        self._seconds, self._changed, self._max_items = 0.0, False, max_items
        findings: list[int] = []
        evaluate = PROBES[probe](self._evaluate, findings) if probe else self._evaluate
        if self._reseeds:
            interpreter.reseed()
        try:
            if self.workspace:
                channels = self._run_in(self.workspace, script, evaluate)
            else:
                channels = b"".join([pack_step(*self._step(evaluate, *one)) for one in script[1:]])
        except MemoryError:
            raise
        except BaseException as error:  # A step's own exceptions are caught, so this is from here.
            is_full = isinstance(error, OSError) and error.errno in _NO_ROOM
            return reply("folder_full" if is_full else "unsendable", self._seconds)
        return reply("finished", self._seconds, channels, self._changed, b"", findings)

    def _run_in(self, workspace: "Workspace", script: list[Any], evaluate: Evaluate) -> bytes:
        steps: list[list[bytes]] = []

        def stop_asking() -> None:
            error = EOFError("EOF when reading a line")
            unread = pack_step(exception=self._describe(error), output=workspace.output())
            done = b"".join(pack_step(*channels) for channels in steps)
            self._reply_and_exit(
                reply("finished and exited", 0.0, done + unread * (len(script) - 1 - len(steps)))
            )

        workspace.begin(script[0])
        workspace.when_stuck = stop_asking
        for step in script[1:]:
            workspace.start_step()
            channels = self._step(evaluate, *step)
            steps.append([*channels, workspace.output() if step[2] & _OUTPUT else b""])
        if self._scope:
            self._scope.clear()
        steps[-1].append(workspace.end())
        return b"".join(pack_step(*channels) for channels in steps)

    def _step(
        self, evaluate: Evaluate, code: str, packed: bytes, watch: int, keywords: list[str]
    ) -> tuple[bytes, bytes, bytes]:
        """Runs one step, and gives its value, exception and arguments channels."""
        try:
            is_plain_call = packed and code == self._function_name and not (keywords or self._scope)
            function = (
                self._function if is_plain_call else self._prepared(code, packed, watch, keywords)
            )
            gc.disable()  # Or it would walk a large argument again and again as that is built.
            arguments = decode(packed, revive=True) if packed else []
            gc.enable()
            value = evaluate(function, arguments)
        except BaseException as error:
            is_full = self.workspace and isinstance(error, OSError) and error.errno in _NO_ROOM
            if is_full or isinstance(error, MemoryError):
                raise
            return b"", self._describe(error), b""
        result, after = encode(value) if watch & _VALUE else b"", b""
        # Unless they are watched, a change earns only a note, for which small cases are enough.
        if watch & _ARGUMENTS or (is_plain_call and len(packed) <= _WORTH_A_NOTE_BYTES):
            after = _if_changed(arguments, packed)
            self._changed |= bool(after)
        return result, b"", after if watch & _ARGUMENTS else b""

    def _evaluate(self, function: Callable[..., object], arguments: list[Any]) -> object:
        started = process_time()
        try:
            return _read(function(*arguments), self._max_items)
        finally:
            self._seconds += process_time() - started

    def _prepared(
        self, code: str, packed: bytes, watch: int, keywords: list[str]
    ) -> Callable[..., object]:
        """A function that runs the step's code with the arguments that it is given."""
        if not code and self.workspace:
            name = f"{self.options.get('module', 'program')}.py"
            helpers = [*self.options.get("own_helpers", ()), *self.options["shared_helpers"]]
            return partial(self.workspace.run_program, self.main, name, helpers)
        if self._scope is None:
            self._scope = _Scope(__name__="__main__")
            self._scope.look_up = self._look_up
        if packed and code.endswith("="):
            code += " __given__[0]"
        elif packed:
            named = "".join(
                f", {name}=__given__[{at}]" for at, name in enumerate(keywords, -len(keywords))
            )
            code += f"(*__given__[:{-len(keywords) or None}]{named})"
        scope, compiled = self._scope, _compiled(code, "eval" if watch & _VALUE else "exec")
        return lambda *arguments: scope.update(__given__=arguments) or eval(compiled, scope)

    @cached_property
    def main(self) -> CodeType:
        return compile(
            self.options.get("main", ""), self.options["filename"], "exec", dont_inherit=True
        )

    def _look_up(self, name: str) -> Any:
        """The problem's helpers come first, except for names that the submission must define."""
        if name in self.options.get("names", ()):
            with suppress(KeyError):
                return self._namespace[name]
            raise NameError(f"name {name!r} is not defined")  # Even if a built-in has that name.
        for helper in self.options.get("shared_helpers", ()):
            if name in (names := vars(import_module(helper))):
                return names[name]
        return self._namespace[name]


class _Scope(dict[str, Any]):
    """The names of one script. Any that it does not set are looked up in the program."""

    look_up: Callable[[str], Any]

    def __missing__(self, name: str) -> Any:
        return self.look_up(name)


@lru_cache(maxsize=1024)
def _compiled(source: str, mode: str) -> CodeType:
    return compile(source, "<step>", mode, dont_inherit=True)


def _if_changed(arguments: list[object], packed: bytes) -> bytes:
    try:
        after = encode(arguments)
    except (ValueError, RecursionError):
        after = encode([None] * len(arguments))
    return b"" if after == packed else after


def _read(value: object, max_items: int) -> object:
    """A generator does its work when it is read, so reading it is part of the call."""
    if type(value) is CoroutineType:
        value.close()  # Or Python's warning would seem to be a print.
    if type(value) is list or not isinstance(value, Iterator):
        return value
    items = list(islice(value, max_items + 1))
    return Iterated(ITERATOR if len(items) <= max_items else CUT_ITERATOR, items[:max_items])
