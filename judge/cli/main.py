"""Starts a subcommand, and turns whatever stops it into one message and an exit code."""

import gc
import os
import sys
from argparse import ArgumentParser, Namespace
from importlib import import_module
from typing import NoReturn

import judge
from judge.base.errors import InputError, JudgeError, SandboxUnavailableError
from judge.cli.options import add_no_sandbox
from judge.report.style import harmless

COMMANDS = {
    "run": "judge one submission, and explain any failure",
    "grade": "grade a class, and write its reports",
    "handout": "write what students need to test at home",
    "adjust": "correct one student's score, or excuse them",
    "extend": "give one student more time",
    "gradescope": "build an autograder for Gradescope",
    "serve": "run the online judge",
    "links": "print private links for a roster, as CSV",
    "list": "list the problems",
    "show": "read a problem, or get its starter code",
    "doctor": "check that the sandbox works on this machine",
    "new": "write a problem from a solution",
    "import": "write a problem from an otter notebook or a Kattis package",
    "case": "add a case to a problem",
    "verify": "check that a problem's cases fail wrong answers and pass right ones",
    "schema": "print the JSON Schema of problems, assignments or results",
}
_RUN_NO_CODE = ("adjust", "doctor", "extend", "links", "list", "schema")
_WITHOUT_A_SANDBOX = (
    "For code that you trust, such as your own, add --no-sandbox. For a class's code, use Linux in "
    "WSL or in a container, or have Linux machines judge it with `judge grade --cluster`."
)
_INTERRUPTED, _PIPE_CLOSED = 130, 141
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000  # Results are many small objects, with no cycles.


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{self.prog}: {message} (see `{self.prog} --help`)")


def main() -> NoReturn:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    for stream in (sys.stdout, sys.stderr):
        encoding = None if stream.isatty() else "utf-8"  # What is piped is saved, and read back.
        stream.reconfigure(encoding=encoding, errors="backslashreplace")  # type: ignore[union-attr]
    try:
        options = parse_options(sys.argv[1:])
        if options.no_sandbox:
            import_module("judge.sandbox.sandbox").Sandbox.confines_by_default = False
        if options.no_sandbox and sys.argv[1] != "run":  # Its report says so.
            print(
                "Not sandboxed: code runs here with your own rights.", file=sys.stderr, flush=True
            )
        code = options.main(options)
        sys.stdout.flush()
    except InputError as error:
        code = _complain(str(error), 2)
    except SandboxUnavailableError as error:
        code = _complain(f"judge: code cannot be confined here: {error}.\n{_WITHOUT_A_SANDBOX}", 3)
    except JudgeError as error:
        code = _complain(f"judge: {error}", 3)
    except KeyboardInterrupt:
        code = _INTERRUPTED
    except BrokenPipeError:
        code = _PIPE_CLOSED
    except OSError as error:
        code = _complain(f"judge: {error}", 3)
    except Exception as error:  # Python's own exit code, 1, would read as "not accepted".
        sys.excepthook(type(error), error, error.__traceback__)
        code = _complain("judge: this is a fault in the judge", 3)
    os._exit(code)  # Tearing the interpreter down would add a tenth to a run.


def parse_options(words: list[str]) -> Namespace:
    return parser_for(words).parse_args(words or ["--help"])


def parser_for(words: list[str]) -> ArgumentParser:
    """Only the command that is asked for is imported."""
    parser = _Parser(prog="judge", description=judge.__doc__)
    parser.add_argument("--version", action="version", version=f"judge {judge.__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    asked = [word for word in words[:1] if word in COMMANDS]
    for name in asked or COMMANDS:
        summary = COMMANDS[name]
        sentence = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(name, help=summary, description=sentence)
        if asked:
            module = import_module(f"judge.cli.{name}")
            command.set_defaults(main=module.main)
            getattr(module, "add_options", lambda _: None)(command)
            if name != "case":  # Its own subcommand has the option.
                add_no_sandbox(command, is_of_use=name not in _RUN_NO_CODE)
    return parser


def _complain(message: str, code: int) -> int:
    print(harmless(message), file=sys.stderr, flush=True)
    return code
