"""Starts a subcommand, and turns whatever stops it into one message and an exit code."""

import gc
import os
import sys
from importlib import import_module
from typing import NoReturn

from judge.base.errors import InputError, JudgeError, SandboxUnavailableError
from judge.cli.options import parse_options
from judge.report.style import harmless

_INTERRUPTED, _PIPE_CLOSED = 130, 141
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000  # Results are many small objects, with no cycles.


def main() -> NoReturn:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    for stream in (sys.stdout, sys.stderr):
        encoding = None if stream.isatty() else "utf-8"  # What is piped is saved, and read back.
        stream.reconfigure(encoding=encoding, errors="backslashreplace")  # type: ignore[union-attr]
    try:
        options = parse_options(sys.argv[1:])
        code = import_module(f"judge.cli.{options.module}").main(options)
        sys.stdout.flush()
    except InputError as error:
        code = _complain(str(error), 2)
    except SandboxUnavailableError as error:
        advice = "For code that you wrote yourself, `judge run --no-sandbox` runs it unconfined."
        code = _complain(f"judge: code cannot be confined here: {error}.\n{advice}", 3)
    except JudgeError as error:
        code = _complain(f"judge: {error}", 3)
    except KeyboardInterrupt:
        code = _INTERRUPTED
    except BrokenPipeError:
        code = _PIPE_CLOSED
    except OSError as error:
        code = _complain(f"judge: {error}", 3)
    except Exception:  # Python's own exit code, 1, would read as "judged and not accepted".
        import traceback

        code = _complain(f"{traceback.format_exc()}judge: this is a fault in the judge", 3)
    os._exit(code)  # Tearing the interpreter down would add a tenth to a run.


def _complain(message: str, code: int) -> int:
    print(harmless(message), file=sys.stderr, flush=True)
    return code
