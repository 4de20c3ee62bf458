"""Runs scripts in the sandbox."""

from contextlib import AbstractContextManager

from judge.base.errors import JudgeError
from judge.model import Ending, Limits, Observation, Program, call_script
from judge.sandbox.child import Budget, Child
from judge.sandbox.inside.wire import MAX_PRINTED_BYTES, frame
from judge.sandbox.loading import Loader
from judge.sandbox.replies import GARBLED, read_replies
from judge.sandbox.sandbox import Sandbox
from judge.values.codec import encode, encode_list

MAX_RESULT_BYTES = 256 << 20
MAX_MESSAGE_BYTES = 64 << 20
_OVERHEAD_OF_A_MESSAGE = 0.001
_GRACE = 1.25  # A call that ends a little late is measured, and not only stopped.
_OVERHEAD_SECONDS, _OVERHEAD_PER_BYTE = 0.005, 2e-7


class Runner(AbstractContextManager["Runner"]):
    """Runs scripts against one loaded program, and replaces its process when that is lost."""

    def __init__(self, sandbox: Sandbox, program: Program, limits: Limits) -> None:
        self.program = program
        self.limits = limits
        self.muted = False
        self.takes_batches = True  # Until one is lost or a call times out, which might recur.
        self.lost_batch_to_time = False
        self._sandbox = sandbox
        self.loader = Loader(sandbox, program, limits)
        self._child: Child | None = None
        self.is_conversing = False  # Whether its process answers `converse`, and nothing else.

    def __exit__(self, *_: object) -> None:
        self.restart()

    def fresh(self) -> "Runner":
        """One with no history, except that it knows which statements of the program hang."""
        runner = Runner(self._sandbox, self.program, self.limits)
        runner.loader = self.loader
        return runner

    def mute(self) -> None:
        """Makes `print` do nothing, from the next call on."""
        self.restart()
        self.muted = True

    def restart(self) -> None:
        """Ends the process. The next call starts a fresh one."""
        if self._child:
            self._child.close()
        self._child, self.is_conversing = None, False

    def printed_by_loading(self) -> str:
        if isinstance(started := self.loader.start(muted=False), Child):
            started.close()
        return self.loader.printed

    def grown_bytes(self) -> int:
        return self._child.grown_bytes() if self._child else 0

    def call(self, *arguments: object, answer_bytes: int | None = None) -> Observation:
        """Calls the program's function."""
        script = call_script(self.program.function, encode(list(arguments)))
        return self.run(script, answer_bytes=answer_bytes)

    def run(
        self, script: bytes, *, answer_bytes: int | None = None, probe: str = ""
    ) -> Observation:
        """`answer_bytes`, the size of a right answer, bounds the size of the reply."""
        request = frame("run", script, self.limits.items, probe)
        budget = self._budget(len(script), answer_bytes)
        try:
            observation = self._ask(request, budget)
            # An operator or the out-of-memory killer may have sent it, so it must happen twice.
            retry = observation.ending is Ending.CRASHED and observation.error.name == "SIGKILL"
        except JudgeError:
            self.restart()
            retry = True
        return self._ask(request, budget) if retry else observation

    def run_batch(self, scripts: list[bytes], *, answer_bytes: int) -> list[Observation]:
        """The observations of the first few scripts, without their prints.

        One exchange is cheaper than many. It is timed from outside against the limit of a single
        script, so if it is in time, each script in it was. If anything goes wrong, the process is
        ended and nothing is given back: only running them one by one can tell which it was.
        """
        request = frame("run_batch", encode_list(scripts), self.limits.items, self.limits.seconds)
        budget = self._budget(sum(map(len, scripts)), answer_bytes)
        try:
            whole = self._ask(request, budget)
        except JudgeError:
            whole = GARBLED
        if whole.at_import and whole.ending is not Ending.CRASHED:
            return [whole]
        observations = read_replies(whole.last.value, len(scripts))
        if whole.is_last or any(observation.is_fatal for observation in observations):
            self.restart()
            self.takes_batches, self.lost_batch_to_time = False, whole.cut_off
            return []
        if whole.alone and not whole.printed_bytes:
            observations[0] = observations[0]._replace(alone=True)
        # Sleep is seen only from outside, and it was the last call that ended the batch.
        unexplained = whole.seconds - sum(observation.seconds for observation in observations)
        if unexplained > _OVERHEAD_SECONDS:
            last = observations[-1]
            observations[-1] = last._replace(seconds=last.seconds + unexplained)
        return [
            one if one.seconds <= whole.seconds else one._replace(seconds=whole.seconds)
            for one in observations
        ]

    def converse(self, module: str, message: bytes, seconds: float) -> Observation:
        """Passes a message to one of the judge's modules in the process, and waits for its next."""
        if not self.is_conversing:
            self.restart()
        overhead = _OVERHEAD_OF_A_MESSAGE + 2 * _OVERHEAD_PER_BYTE * len(message)
        budget = Budget(seconds * _GRACE, overhead, MAX_MESSAGE_BYTES, is_partial=True)
        observation = self._ask(frame("converse", module, message), budget)
        self.is_conversing = self._child is not None
        return observation

    def _budget(self, script_bytes: int, answer_bytes: int | None) -> Budget:
        # A float takes nine times the bytes of the small integer that it equals.
        reply_bytes = (1 << 17) + 10 * (answer_bytes or 0)
        # Any amount of output and files may be right, where the reference has none.
        reply_bytes += self.program.has_workspace * 3 * MAX_PRINTED_BYTES
        return Budget(
            self.limits.seconds * _GRACE,
            _OVERHEAD_SECONDS + _OVERHEAD_PER_BYTE * (script_bytes + (answer_bytes or 0)),
            MAX_RESULT_BYTES if answer_bytes is None else reply_bytes,
        )

    def _ask(self, request: bytes, budget: Budget) -> Observation:
        if self.is_conversing and not budget.is_partial:
            self.restart()
        is_first = self._child is None
        if is_first:
            started = self.loader.start(muted=self.muted)
            if isinstance(started, Observation):
                return started
            self._child = started
        assert self._child
        observation = self._child.ask(request, budget)
        if not observation.is_fatal and observation.seconds > self.limits.seconds:
            observation = observation._replace(ending=Ending.TIMED_OUT)
        if observation.ending is Ending.TIMED_OUT:
            self.takes_batches = False
        if observation.is_fatal:
            self.restart()
        return observation._replace(alone=True) if is_first and not self.muted else observation
