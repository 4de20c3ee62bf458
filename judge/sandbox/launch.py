"""How a fresh interpreter is started so that it finds the judge and nothing of the user's."""

import _socket
import os
import sys

import judge

VARIABLES = {
    "PYTHONHASHSEED": "0",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",  # In the fork server it would find that it can start processes.
    "MPLBACKEND": "agg",
    "MALLOC_ARENA_MAX": "1",  # Each further arena would reserve 64 MB of the memory limit.
    # Some installations cannot start Python without these.
    **{
        name: os.environ[name]
        for name in (
            "LD_LIBRARY_PATH",
            "PYTHONHOME",
            "SYSTEMROOT",
            *["TEMP", "PATH"] * (os.name == "nt"),
        )
        if name in os.environ
    },
}


def bootstrap(statement: str) -> str:
    """Code for `python -S -P -c`, in which `standard` is the standard library's path."""
    # Unless Python ran with -P, the first entry is the script's folder or the working one.
    inherited = sys.path if sys.flags.safe_path else sys.path[1:]
    home = os.path.dirname(os.path.dirname(os.path.abspath(judge.__file__)))
    extra = [path for path in inherited if os.path.isabs(path) and path != os.getcwd()]
    extra.sort(key=lambda path: not path.endswith("-packages"))
    extra += [path for path in sys.path[:1] if path.endswith("-packages")]
    return (
        "import sys; standard = sys.path[:]; "
        f"sys.path += [p for p in dict.fromkeys({[home, *extra]!a}) if p not in standard]; "
        + statement
    )


def variables_for(entropy: int) -> dict[str, str]:
    return VARIABLES | {"PYTHONHASHSEED": str(entropy), "PYTHONINTMAXSTRDIGITS": "0"}


def start_server(entropy: int = 0) -> tuple[int, _socket.socket]:
    """The id and the control socket of a new fork server, which waits to be told its settings."""
    control, theirs = _socket.socketpair()
    code = bootstrap("from judge.sandbox.inside.server import main; main(standard)")
    streams = [
        (os.POSIX_SPAWN_DUP2, theirs.fileno(), 0),
        (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
        (os.POSIX_SPAWN_DUP2, 1, 2),
    ]
    command, variables = (
        [sys.executable, "-S", "-P", "-X", "utf8", "-c", code],
        variables_for(entropy),
    )
    pid = os.posix_spawn(sys.executable, command, variables, file_actions=streams, setsigmask=())
    theirs.close()
    return pid, control
