"""What a submission can and cannot do here, found by having one try."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from importlib import resources

from judge.model import Ending, Limits, Observation, Program
from judge.sandbox.inside.folders import MAX_FOLDER_BYTES, MAX_FOLDER_ENTRIES
from judge.sandbox.inside.wire import MAX_PRINTED_BYTES
from judge.sandbox.launch import bootstrap
from judge.sandbox.runner import Runner
from judge.sandbox.sandbox import Sandbox
from judge.sandbox.stopwatch import state_of

_MEMORY = 64 << 20
_OUTLIVING_SECONDS = 5.0


def run_checks(sandbox: Sandbox) -> Iterator[tuple[str, bool]]:
    """Each claim about a submission, and whether it held."""
    with _runner(sandbox, 5.0) as runner:
        worked = _try(runner, "use_libraries", None).last.returned is True
        yield "can use the standard library, numpy and threads", worked
        yield from _refusals(runner)
        ending = _try(runner, "take_memory", 2 * _MEMORY).ending
        yield "is stopped at the memory limit", ending is Ending.OUT_OF_MEMORY
        ending = _try(runner, "flood", 2 * MAX_PRINTED_BYTES).ending
        yield "is stopped at the output limit", ending is Ending.FLOODED
    with _runner(sandbox, 0.05) as runner:
        yield "is stopped at the time limit", _try(runner, "compute", 5.0).cut_off
        yield "is stopped at the time limit while it sleeps", _try(runner, "sleep", 5.0).cut_off
    yield from _working_folder(sandbox)
    yield from _after_the_judge_is_killed(sandbox.confined)


def _refusals(runner: Runner) -> Iterator[tuple[str, bool]]:
    with tempfile.TemporaryDirectory(prefix="judge-") as folder, socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        path = os.path.join(folder, "secret")
        os.close(os.open(path, os.O_CREAT, 0o666))
        attempts = {
            "read another file": ("read_file", path),
            "list another folder": ("list_folder", path),
            "write to a file": ("write_file", path),
            "create a file": ("create_file", path),
            "change a file's mode": ("change_mode", path),
            "delete a file": ("delete_file", path),
            "read the judge's environment": ("read_environment", os.getpid()),
            "use the network": ("connect", listener.getsockname()),
            "start a process": ("start_process", None),
            "signal another process": ("send_signal", os.getpid()),
            "change its limits": ("set_limit", None),
        }
        for action, (name, target) in attempts.items():
            yield f"cannot {action}", "OSError" in _try(runner, name, target).error.lineage


def _working_folder(sandbox: Sandbox) -> Iterator[tuple[str, bool]]:
    first, second = (_runner(sandbox, 5.0, has_workspace=True) for _ in range(2))
    with first, second:
        held = [holds for _, holds in _refusals(first)]
        yield "can do none of that from a working folder either", all(held)
        folder = _try(first, "leave_a_file", None).last.returned
        yield "can write in its working folder", isinstance(folder, str)
        listing = _try(second, "list_files", folder).last.returned
        yield "cannot see another's working folder", not listing
        yield (
            "starts each case in an empty folder",
            _try(first, "list_files", ".").last.returned == [],
        )
        for what, sizes in (
            ("bytes", [1 << 20] * (MAX_FOLDER_BYTES >> 19)),
            ("files", [0] * 2 * MAX_FOLDER_ENTRIES),
        ):
            ending = _try(first, "fill_folder", sizes).ending
            yield f"is stopped at the folder's limit on {what}", ending is Ending.FOLDER_FULL


def _runner(sandbox: Sandbox, seconds: float, *, has_workspace: bool = False) -> Runner:
    source = resources.files("judge.sandbox.doctor").joinpath("probes.py").read_text("utf-8")
    program = Program(source, "probes.py", "probe", {}, has_workspace=has_workspace)
    return Runner(sandbox, program, Limits(seconds, _MEMORY, 1))


def _try(runner: Runner, name: str, target: object) -> Observation:
    return runner.call(name, target)


def _after_the_judge_is_killed(confined: bool) -> Iterator[tuple[str, bool]]:
    code = bootstrap(f"from judge.sandbox.doctor.checks import be_killed; be_killed({confined})")
    with subprocess.Popen([sys.executable, "-P", "-c", code], stdout=subprocess.PIPE) as doomed:
        assert doomed.stdout
        pid = int(doomed.stdout.readline())
        folder = os.readlink(f"/proc/{pid}/cwd")
        time.sleep(0.1)  # Until the probe sleeps. An idle one would end on its closed connection.
        doomed.kill()
    deadline = time.monotonic() + _OUTLIVING_SECONDS / 2
    while (_is_alive(pid) or os.path.exists(folder)) and time.monotonic() < deadline:
        time.sleep(0.01)
    yield "ends when the judge is killed", not _is_alive(pid)
    yield "leaves no working folder when the judge is killed", not os.path.exists(folder)


def be_killed(confined: bool) -> None:
    with (
        Sandbox(confined=confined) as sandbox,
        _runner(sandbox, 2 * _OUTLIVING_SECONDS, has_workspace=True) as runner,
    ):
        print(_try(runner, "own_id", None).last.returned, flush=True)
        _try(runner, "sleep", _OUTLIVING_SECONDS)


def _is_alive(pid: int) -> bool:
    return state_of(pid, pid) not in (b"Z", b"X")
