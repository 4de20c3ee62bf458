"""Runs one of an instructor's tests: passes messages between pytest and the submission."""

import math
import re
import sys
from importlib.util import find_spec
from typing import Any, NamedTuple

from judge.base.errors import JudgeError
from judge.checking.endings import failure_of
from judge.model import (
    PYTEST_SIDE,
    SUBMISSION_SIDE,
    Case,
    Channels,
    CheckedCase,
    Ending,
    ErrorInfo,
    Failure,
    Limits,
    Observation,
    Problem,
    Program,
    Verdict,
    packed_channels,
    read_error,
)
from judge.sandbox.replies import GARBLED
from judge.sandbox.runner import Runner
from judge.sandbox.sandbox import Sandbox
from judge.values.codec import encode

MIN_PYTEST_SECONDS = 5.0  # For a test's own work, which is never charged to the submission.
_PYTEST_MEMORY = 1 << 30
_RUNS_IN_ONE_PROCESS = 200  # pytest keeps a little from each.
# A right answer may need many more messages than the reference's, as a generator does beside a
# list. Any test can draw on one reserve for that, so that endless ones cannot each take as long.
_MESSAGES_PER_REFERENCES, _SPARE_MESSAGES, _RESERVE_OF_MESSAGES = 20, 200, 50_000
_KEPT_PRINTS = 2000
_TOO_MUCH = ErrorInfo()
_ENDLESS = "The test took far longer over your code's results than over the reference's."
_ADDRESS = re.compile(r" at 0x[0-9a-f]+")


class Conversation(NamedTuple):
    """What pytest answered to one order, and what was seen of the submission meanwhile."""

    answer: dict[str, Any]  # Empty if either process was stopped.
    observation: Observation
    messages: int = 0


class PytestRunner:
    """One problem's pytest process. It is kept for the next submission, unless this one was
    lent an object, through which it could have changed something there."""

    def __init__(self, problem: Problem, sandbox: Sandbox) -> None:
        assert problem.tests
        self._problem, self._tests, environment = problem, problem.tests, problem.environment
        packages = tests_packages(problem)
        texts = [data.decode() for name, data in self._tests.files.items() if name.endswith(".py")]
        program = Program(
            repr("\n".join(texts)),  # It does nothing, but shows whether numpy or threads are used.
            "tests",
            "",
            {},
            packages,
            preloads=(*packages, *environment.preloads, "unittest.mock", PYTEST_SIDE),
            has_workspace=True,
            files=environment.files,
        )
        seconds = max(MIN_PYTEST_SECONDS, 10 * problem.limits.seconds)
        limits = Limits(seconds, _PYTEST_MEMORY + problem.limits.memory_bytes, 1)
        self._pytest = Runner(sandbox, program, limits)
        self._partner: Runner | None = None
        self._runs_left, self._reserve = 0, 0.0
        sandbox.warm_up(program.environment)

    def close(self) -> None:
        self._pytest.restart()

    def check(self, runner: Runner, case: Case) -> CheckedCase:
        return self.checked(case, self.run(runner, case))

    def run(self, runner: Runner, case: Case) -> Conversation:
        assert case.test
        test = case.test
        operators = None if test.operators is None else list(test.operators)
        usual = math.inf if test.messages is None else test.messages
        own = _SPARE_MESSAGES + _MESSAGES_PER_REFERENCES * usual
        self._reserve = self._reserve if runner is self._partner else _RESERVE_OF_MESSAGES
        order = "run", test.file, test.id, operators
        conversation = self.order(runner, *order, most=own + self._reserve)
        self._reserve -= max(conversation.messages - own, 0)
        self._runs_left *= conversation.answer.get("is_reusable", False)
        return conversation

    def checked(self, case: Case, conversation: Conversation) -> CheckedCase:
        answer, observation, _ = conversation
        if not answer:
            stopped = failure_of(observation, self._problem.environment, self._problem.limits)
            reason = _ENDLESS if observation.cause is _TOO_MUCH else stopped.reason
            return CheckedCase(case, observation, stopped._replace(reason=reason))
        weight, score = case.test and case.test.weight, answer.get("score")
        is_scored = weight and isinstance(score, int | float) and score == score
        credit = min(max(score / weight, 0), 1) if is_scored and score and weight else 0.0
        if (credit == 1) if is_scored else answer["state"] == "passed":
            return CheckedCase(case, observation._replace(channels=case.expected), None)
        error, reason = read_error(answer.get("origin", b"")), answer["message"]
        reason = reason or f"The test gave {round(100 * credit)}% of its points."
        verdict, lines = Verdict.RE if error.name else Verdict.WA, tuple(answer.get("lines", ()))
        failure = Failure(verdict, reason, error, lines=lines, credit=credit or None)
        # The message stands for what the submission did, so that alike mistakes can be grouped.
        channels = packed_channels([Channels(encode(_ADDRESS.sub("", reason)))])
        return CheckedCase(case, observation._replace(channels=channels), failure)

    def order(self, runner: Runner, *order: object, most: float = math.inf) -> Conversation:
        """`most` bounds the number of messages."""
        try:
            conversation = self._order(runner, encode(list(order)), most)
            # An operator or the out-of-memory killer may have sent it, so it must happen twice.
            if conversation.observation.cause.name != "SIGKILL":
                return conversation
        except JudgeError:
            self._end(runner)
        return self._order(runner, encode(list(order)), most)

    def _order(self, runner: Runner, order: bytes, most: float) -> Conversation:
        if not (runner is self._partner and runner.is_conversing and self._pytest.is_conversing):
            runner.restart()
            if (loaded := runner.converse(SUBMISSION_SIDE, b"", runner.limits.seconds)).is_fatal:
                return Conversation({}, loaded)
            self._begin(runner)
        conversation = self._converse(runner, order, most)
        if not conversation.answer:
            self._end(runner)
        return conversation

    def _begin(self, runner: Runner) -> None:
        self._partner, program = runner, runner.program
        # What one submission left there must not take the memory that the next one's tests need.
        is_full = self._pytest.grown_bytes() > _PYTEST_MEMORY // 8
        if is_full or not (self._runs_left and self._pytest.is_conversing):
            self._pytest.restart()
            self._runs_left = _RUNS_IN_ONE_PROCESS
            self._prepare(self._settings())
        self._runs_left -= 1
        self._prepare(["begin", program.filename, program.main])

    def _settings(self) -> dict[str, Any]:
        tests, environment = self._tests, self._problem.environment
        return {
            "files": dict(tests.files),
            "module": environment.module,
            "module_file": tests.module_file,
            "libraries": ["numpy", *environment.packages, *environment.helpers],
            "plugins": [name for name in self._pytest.program.packages if name[:7] == "pytest_"],
            **{key: list(getattr(tests, key)) for key in ("watched", "names", "imports")},
        }

    def _prepare(self, message: object) -> None:
        said = self._pytest.converse(PYTEST_SIDE, encode(message), self._pytest.limits.seconds)
        if not said.findings:
            raise JudgeError(f"pytest could not be started: {said.error.message or said.printed}")

    def _converse(self, runner: Runner, message: bytes, most: float) -> Conversation:
        spent, testing, printed, sent = 0.0, 0.0, "", 0
        limit, pytest_limit = runner.limits.seconds, self._pytest.limits.seconds
        while True:
            last = self._pytest.converse(PYTEST_SIDE, message, pytest_limit - testing)
            testing += last.seconds
            if testing > pytest_limit or (sent >= most and not last.findings):
                last = Observation(Ending.TIMED_OUT, cause=_TOO_MUCH, cut_off=True)
            if last.is_fatal or last.findings:
                break
            last = runner.converse(SUBMISSION_SIDE, last.last.value, limit - spent)
            spent, message, sent = spent + last.seconds, last.last.value, sent + 1
            printed = (printed + last.printed)[-_KEPT_PRINTS:]
            if spent > limit and last.ending is Ending.FINISHED:
                last = Observation(Ending.TIMED_OUT)
            if last.ending is not Ending.FINISHED:
                break
        if last.ending is not Ending.FINISHED:
            return Conversation({}, last._replace(seconds=spent, printed=printed), sent)
        if (answer := last.last.returned)["state"] == "broken":
            return Conversation({}, GARBLED, sent)
        return Conversation(answer, Observation(Ending.FINISHED, spent, printed=printed), sent)

    def _end(self, runner: Runner) -> None:
        self._pytest.restart()
        runner.restart()


def tests_packages(problem: Problem) -> tuple[str, ...]:
    """What the tests' process may import. A submission may import only the problem's `packages`."""
    wanted = {*(problem.tests.imported if problem.tests else ())} - {
        "numpy",
        *sys.stdlib_module_names,
    }
    installed = sorted(name for name in wanted if find_spec(name))
    return tuple(dict.fromkeys(["pytest", *problem.environment.packages, *installed]))
