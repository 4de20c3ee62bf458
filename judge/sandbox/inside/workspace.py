"""Runs in the child: gives each script its input and its files, and records what it writes.

All of it is real. Input is a file on descriptor 0, and output is read back from descriptor 1.
"""

import atexit
import builtins
import errno
import gc
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import BufferedReader, BufferedWriter, FileIO
from itertools import islice, pairwise
from os import lseek, read
from types import CodeType, ModuleType
from typing import Any

from judge.sandbox.inside import ipython
from judge.sandbox.inside.folders import MAX_FOLDER_ENTRIES, entries_in, remove_folder
from judge.sandbox.inside.wire import MAX_PRINTED_BYTES, write_all
from judge.values.codec import encode

_MAX_READS_PAST_THE_END = 100
_SHOWN_ERROR_BYTES = 2000
_BINARY = getattr(os, "O_BINARY", 0)


class Workspace:
    """The standard streams and the working folder of one process."""

    def __init__(self, streams: Sequence[int], files: dict[str, bytes]) -> None:
        """`streams` are two empty files, for standard input and standard error."""
        self._folder, self._files = os.getcwd(), files
        if os.listdir(self._folder):
            raise RuntimeError("a working folder must start empty, since it is emptied again")
        (self._input, self._errors), self._output = streams, os.dup(1)
        self._stdin: Any = sys.stdin
        self._stdout: Any = sys.stdout
        self._stderr = sys.stderr
        self.when_stuck: Callable[[], object] = lambda: None
        builtins.input = self._read_line
        self._argv: list[str] = []
        self.begin(None)
        os.dup2(self._output, 2)

    def begin(self, setup: list[Any] | None) -> None:
        stdin, argv, files = setup or ("", [], {})
        self.restore_files(self._files | {name: _as_bytes(text) for name, text in files.items()})
        self.give_input(stdin, argv)

    def give_input(self, stdin: str, argv: list[str]) -> None:
        self._argv = argv
        for descriptor, data in ((self._input, _as_bytes(stdin)), (self._errors, b"")):
            os.ftruncate(descriptor, 0)
            os.lseek(descriptor, 0, os.SEEK_SET)
            write_all(descriptor, data)
        os.lseek(self._input, 0, os.SEEK_SET)
        self._flush()
        for standard, descriptor in enumerate((self._input, self._output, self._errors)):
            os.dup2(descriptor, standard)
        # The same objects each time, since a module may have kept them under names of its own.
        self._stdin.__init__(BufferedReader(FileIO(0, "r", False)), "utf-8", newline="\n")
        self._stdout.__init__(
            BufferedWriter(FileIO(1, "w", False)), "utf-8", "backslashreplace", "\n"
        )
        sys.stdin, sys.stdout, sys.stderr = self._stdin, self._stdout, self._stderr
        self._reads_past_the_end = 0
        self.start_step()

    def start_step(self) -> None:
        self._cuts, self._input_ended = [self._position()], -1  # Where prompts start and end.

    def output(self) -> bytes:
        """The step's output channel."""
        cuts, end = self._cuts, self._position()
        if len(cuts) == 1 and cuts[0] == end:
            return b""
        os.lseek(self._output, cuts[0], os.SEEK_SET)
        data = os.read(self._output, max(end - cuts[0], 0))
        pieces = [data[start - cuts[0] : stop - cuts[0]] for start, stop in pairwise([*cuts, end])]
        return encode([[piece.decode(errors="replace") for piece in pieces], self._input_ended])

    def take_output(self) -> list[str]:
        """What went to standard output and to standard error since the judge last had a reply."""
        self._flush()
        texts = []
        for descriptor in (self._output, self._errors):
            if size := lseek(descriptor, 0, os.SEEK_END):
                lseek(descriptor, 0, os.SEEK_SET)
            texts.append(read(descriptor, size).decode(errors="replace") if size else "")
        if texts[1]:
            os.ftruncate(self._errors, 0)
            lseek(self._errors, 0, os.SEEK_SET)
        return texts

    def end(self) -> bytes:
        """The script's files channel. What went to standard error is now shown with the prints."""
        gc.collect(1)  # A file that was never closed is written only when it is collected.
        self._flush()
        os.lseek(self._errors, 0, os.SEEK_SET)
        write_all(self._output, os.read(self._errors, _SHOWN_ERROR_BYTES))
        changed: dict[str, bytes | bool] = dict.fromkeys(self._given, False)
        room = MAX_PRINTED_BYTES
        for name, path in sorted(self._listing().items(), key=lambda one: os.path.getsize(one[1])):
            if (data := _content(path)) == self._given.get(name):
                del changed[name]
            else:
                room -= len(data)
                changed[name] = data if room >= 0 else True
        return encode(dict(sorted(changed.items()))) if changed else b""

    def run_program(self, code: CodeType, name: str, helpers: Sequence[str]) -> list[object]:
        """Runs the code as Python runs a file, and gives its exit status and exit message."""
        module, earlier = ModuleType("__main__"), sys.modules["__main__"]
        vars(module).update(__file__=name, get_ipython=ipython.Ignored)
        for helper in helpers:
            sys.modules.pop(helper, None)
        built_in = vars(builtins).copy()
        vars(os)["_exit"] = sys.exit  # The process has other cases to run.
        sys.modules["__main__"], sys.argv = module, [name, *self._argv]
        atexit._clear()
        try:
            exec(code, vars(module))
            return [0, ""]
        except SystemExit as stop:
            if isinstance(stop.code, int | None):
                return [(stop.code or 0) % 256, ""]
            print(stop.code, file=sys.stderr)
            return [1, str(stop.code)[:_SHOWN_ERROR_BYTES]]
        finally:
            threading = sys.modules.get("threading")
            for thread in threading.enumerate() if threading else ():
                if threading and not thread.daemon and thread is not threading.current_thread():
                    thread.join()
            atexit._run_exitfuncs()
            self._flush()
            vars(module).clear()
            vars(builtins).update(built_in)
            sys.modules["__main__"] = earlier

    def _read_line(self, prompt: object = "", /) -> str:
        if text := str(prompt):
            self._cuts.append(self._position())
            sys.stdout.write(text)
            self._cuts.append(self._position())
        if line := sys.stdin.readline():
            return line.removesuffix("\n")
        if self._input_ended < 0:
            self._cuts += [self._position()] * 2
            self._input_ended = len(self._cuts) - 1
        self._reads_past_the_end += 1
        if self._reads_past_the_end > _MAX_READS_PAST_THE_END:
            self.when_stuck()  # It catches the error and asks again, which would never end.
        raise EOFError("EOF when reading a line")

    def _position(self) -> int:
        self._flush()
        return os.lseek(self._output, 0, os.SEEK_END)

    def _flush(self) -> None:
        for stream in (sys.stdout, self._stdout, self._stderr):
            with suppress(Exception):  # The submission may have closed or replaced it.
                stream.flush()

    def _listing(self) -> dict[str, str]:
        """The path of each file, by its name."""
        entries = list(islice(entries_in(self._folder), MAX_FOLDER_ENTRIES + 1))
        if len(entries) > MAX_FOLDER_ENTRIES:
            raise OSError(errno.ENOSPC, "too many files")
        paths = (entry.path for entry in entries if not entry.is_dir())
        return {path[len(self._folder) + 1 :].replace(os.sep, "/"): path for path in paths}

    def restore_files(self, given: dict[str, bytes]) -> None:
        self._given = given
        os.chdir(self._folder)
        kept = set()
        for entry in list(os.scandir()):
            if entry.is_dir():
                remove_folder(entry.path)
            elif entry.name in self._given and _content(entry.path) == self._given[entry.name]:
                kept.add(entry.name)
            else:
                os.unlink(entry.path)
        for name in (name for name in self._given if name not in kept):
            os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
            descriptor = os.open(name, os.O_WRONLY | os.O_CREAT | _BINARY, 0o644)
            write_all(descriptor, self._given[name])
            os.close(descriptor)


def _as_bytes(text: str) -> bytes:
    return text.encode(errors="replace")


def _content(path: str) -> bytes:
    """Without `open`, which a problem may forbid and a submission may have replaced."""
    with suppress(PermissionError), FileIO(path) as file:
        return file.readall()
    return b""
