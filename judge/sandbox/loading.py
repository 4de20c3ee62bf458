"""Starts a process for a program, and runs the program's top level in it."""

from typing import NamedTuple

from judge.base.errors import JudgeError
from judge.model import Ending, ErrorInfo, Limits, Observation, Program
from judge.sandbox.child import Budget, Child
from judge.sandbox.inside.wire import frame
from judge.sandbox.sandbox import Sandbox

MIN_IMPORT_SECONDS = 2.0
MAX_STOPPED_STATEMENTS = 5
_MAX_SLOW_STATEMENTS = 2
_MAX_REMEMBERED = 500
_REPLY_BYTES = 1 << 16
_PRELOAD = Budget(60.0, 0.0, _REPLY_BYTES)


class PassedOver(NamedTuple):
    """A top-level statement that failed, without stopping the rest."""

    filename: str
    line: int
    observation: Observation


class Loader:
    """Remembers the statements that it had to stop, so that a later process skips them."""

    def __init__(self, sandbox: Sandbox, program: Program, limits: Limits) -> None:
        self._sandbox, self._program, self._limits = sandbox, program, limits
        self._seconds = limits.load_seconds or max(MIN_IMPORT_SECONDS, 3 * limits.seconds)
        self._stopped: dict[int, PassedOver] = {}
        self._raised: list[PassedOver] = []
        self.printed = ""  # By the last loading.

    @property
    def passed_over(self) -> list[PassedOver]:
        return [*self._stopped.values(), *self._raised]

    def start(self, *, muted: bool) -> Child | Observation:
        """A process that is ready for calls, or how loading failed."""
        while True:
            child = self._sandbox.new_child(self._program.environment)
            try:
                line, observation = self._load(child, muted)
            except BaseException:
                child.close()
                raise
            if observation.ending is Ending.FINISHED:
                return child
            child.close()
            observation = observation._replace(at_import=True)
            if not self._may_skip(line, observation):
                return observation
            self._stopped[line] = PassedOver(self._program.filename, line, observation)

    def _may_skip(self, line: int, observation: Observation) -> bool:
        endings = [observation.ending, *(one.observation.ending for one in self._stopped.values())]
        return (
            line not in (0, self._program.vital_line, *self._stopped)
            and observation.error.name != "SIGKILL"  # It may be the machine's doing.
            and len(endings) <= MAX_STOPPED_STATEMENTS
            and endings.count(Ending.TIMED_OUT) <= _MAX_SLOW_STATEMENTS
        )

    def _load(self, child: Child, muted: bool) -> tuple[int, Observation]:
        """With the line of the statement that is to blame for a failure, or 0."""
        program = self._program
        if program.packages and (modules := _package_imports(program)):
            # Their time and memory are not the submission's.
            preloaded = child.ask(frame("preload", modules), _PRELOAD)
            if preloaded.ending is not Ending.FINISHED:
                raise JudgeError(f"{', '.join(program.packages)} cannot be loaded in the sandbox")
        child.limit_memory(self._limits.memory_bytes, with_threads=program.may_start_threads)
        fields = program._asdict() | {"muted": muted, "may_draw": program.may_draw}
        code = [fields.pop(name) for name in ("source", "filename", "function", "helpers")]
        request = frame("load", *code, {name: value for name, value in fields.items() if value})
        observation = child.ask(request, Budget(self._seconds, 0.0, _REPLY_BYTES))
        self.printed = observation.printed
        if program.piecewise and observation.ending is Ending.FINISHED:
            return self._run_statements(child, observation)
        return 0, observation

    def _run_statements(self, child: Child, observation: Observation) -> tuple[int, Observation]:
        self._raised = []
        spent, slowest = observation.seconds, (0.0, 0)
        while line := next(iter(observation.findings), 0):
            request = frame("statement", line in self._stopped, line != self._program.vital_line)
            observation = child.ask(request, Budget(self._seconds - spent, 0.0, _REPLY_BYTES))
            spent += observation.seconds
            self.printed += observation.printed * (len(self.printed) < _REPLY_BYTES)
            slowest = max(slowest, (observation.seconds, line))
            if observation.ending is Ending.TIMED_OUT or spent > self._seconds:
                return slowest[1], observation._replace(ending=Ending.TIMED_OUT, seconds=spent)
            if observation.ending is not Ending.FINISHED:
                return line, observation
            room = _MAX_REMEMBERED - len(self._raised)
            self._raised += _failures_in(observation.last.value)[:room]
        return 0, child.ask(frame("bind"), Budget(self._seconds, 0.0, _REPLY_BYTES))


def _failures_in(reply: bytes) -> list[PassedOver]:
    fields = iter(reply.decode(errors="replace").split("\0"))
    return [
        PassedOver(
            filename[:255],
            int(line),
            Observation(
                Ending.RAISED, cause=ErrorInfo((name[:80],), message[:200]), at_import=True
            ),
        )
        for filename, line, name, message in zip(fields, fields, fields, fields)
        if line.isdecimal() and len(line) < 10
    ]


def _package_imports(program: Program) -> list[str]:
    from judge.base.syntax import imported_modules  # Only problems with packages need it.

    sources = program.source, program.main, *program.helpers.values()
    names = dict.fromkeys(name for source in sources for name in imported_modules(source, ""))
    wanted = (name for name in names if name.partition(".")[0] in program.packages)
    return [name for name in wanted if name not in program.preloads][:100]
