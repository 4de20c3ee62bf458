"""Takes work in, has it judged in turn, and stores what comes back."""

import logging
import secrets
import sqlite3
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from judge.base.errors import InputError, JudgeError
from judge.model import Attempt, Job, Person, Problem, Submission
from judge.report.statement import Example, examples_of
from judge.report.style import harmless
from judge.sandbox.sandbox import Sandbox
from judge.store.connection import may_pass
from judge.store.packing import PackedResult, judge_error
from judge.store.result_store import ResultStore
from judge.suite.examples import with_answered_examples
from judge.suite.suite import make_suite
from judge.web.fair_queue import MAX_WAITING, FairQueue
from judge.workers.local import LocalPool, QueuedJob

SPARES_FOR_EACH_WORKER = 8
_SECONDS_BEFORE_RETRYING = 2.0
_log = logging.getLogger("judge")


@dataclass
class Run:
    """A try that is not stored."""

    problem: str
    own_input: bool
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    done: threading.Event = field(default_factory=threading.Event)
    packed: PackedResult | None = None


class _Task(NamedTuple):
    problem: str
    job: Callable[[], Job]
    deliver: Callable[[PackedResult], None]


class SubmissionService:
    """All that the web site does, apart from HTTP."""

    def __init__(
        self,
        store: ResultStore,
        problems: Sequence[Problem],
        seed: int,
        workers: int,
    ) -> None:
        self._workers = workers
        self.store, self._seed = store, seed
        self.problems = {problem.name: problem for problem in problems}
        self.queue = FairQueue[_Task]()
        self._suites: dict[str, bytes] = {}
        self._suite_ids: dict[str, str] = {}
        self._broken: set[str] = set()
        self._answered = dict(self.problems)
        self._preparing = threading.Lock()
        self._runs: defaultdict[str, deque[Run]] = defaultdict(
            lambda: deque(maxlen=2 * MAX_WAITING)
        )
        self._unsettled: dict[int, threading.Event] = {}

    @contextmanager
    def open(self) -> Iterator[None]:
        history = [one for one in self.store.history() if one.problem in self.problems]
        for attempt in (attempt for attempt in history if attempt.suite is None):
            self._enqueue(attempt.person.key, attempt.number, attempt.problem)
        self.prepare_soon(*{attempt.problem for attempt in history})
        spares = SPARES_FOR_EACH_WORKER * self._workers
        with LocalPool(self._workers, self._suites, self._next_job, spares):
            try:
                yield
            finally:
                self.queue.close()

    def submit(
        self, person: Person, problem: str, submission: Submission, due: float | None
    ) -> int:
        """The submission is on disk by the time that this returns."""
        now = time.time()
        late = due is not None and now > due
        attempt = Attempt(person, problem, late, submission.filename, from_web=True, received=now)
        number = self.store.save_unjudged(attempt, submission)
        self._enqueue(person.key, number, problem)
        return number

    def run(
        self, person: Person, problem: str, submission: Submission, script: bytes | None
    ) -> Run:
        run = Run(problem, script is not None)

        def deliver(packed: PackedResult) -> None:
            run.packed = packed
            run.done.set()

        self._runs[person.key].append(run)
        job = Job("", submission, visible_only=True, own_script=script, illustrate=True)
        self.queue.add(person.key, _Task(problem, lambda: job, deliver))
        return run

    def find_run(self, person: Person, identity: str) -> Run | None:
        return next((run for run in list(self._runs[person.key]) if run.id == identity), None)

    def when_settled(self, number: int) -> threading.Event | None:
        return self._unsettled.get(number)

    def suite_for(self, problem: str) -> str:
        """Draws the problem's cases the first time."""
        if problem not in self._suite_ids:
            with self._preparing, Sandbox() as sandbox:
                if problem not in self._suite_ids:
                    self._prepare(problem, sandbox)
        return self._suite_ids[problem]

    def _prepare(self, problem: str, sandbox: Sandbox) -> None:
        try:
            suite = make_suite(self.problems[problem], self._seed, sandbox)
        except (InputError, JudgeError) as error:
            if problem not in self._broken:
                _log.error("%s cannot be judged: %s", problem, harmless(str(error)))
            self._broken.add(problem)
            raise
        self.store.add_suite(suite)
        self._broken.discard(problem)
        self._suites[suite.id], self._suite_ids[problem] = suite.to_bytes(), suite.id
        self._rejudge(problem, suite.id)

    def prepare_soon(self, *problems: str) -> None:
        def prepare() -> None:
            for problem in problems:
                with suppress(InputError, JudgeError, sqlite3.Error):  # The next job tries again.
                    self.suite_for(problem)

        if not self._suite_ids.keys() >= set(problems) and not self._preparing.locked():
            threading.Thread(target=prepare, daemon=True).start()

    def examples(self, problem: str) -> list[Example]:
        self._answered[problem] = with_answered_examples(self._answered[problem])
        return examples_of(self._answered[problem])

    def is_outdated(self, attempt: Attempt) -> bool:
        """Whether its result is from before a change to the problem."""
        problem = attempt.problem
        if attempt.suite is None or problem not in self.problems:
            return False
        with suppress(InputError, JudgeError):
            if problem not in self._broken:
                return attempt.suite != self.suite_for(problem)
        return True

    def _rejudge(self, problem: str, suite: str) -> None:
        """After a change to a problem. It takes its turns as one more person for each worker."""
        for attempt in self.store.history():
            if attempt.problem == problem and attempt.suite not in (None, suite):
                share = attempt.number % self._workers
                self._enqueue(f"rejudging {share}", attempt.number, problem)

    def _enqueue(self, person: str, number: int, problem: str) -> None:
        def job() -> Job:
            return Job("", self.store.submission(number), illustrate=True)

        def settle(packed: PackedResult) -> None:
            self.store.save_result(number, self._suite_ids.get(problem, ""), packed)
            if settled := self._unsettled.pop(number, None):
                settled.set()

        self._unsettled[number] = threading.Event()
        self.queue.add(person, _Task(problem, job, settle))

    def _next_job(self) -> QueuedJob | None:
        while turn := self.queue.take():
            person, task = turn
            finish = partial(self._finish, person, task)
            try:
                return task.job()._replace(suite=self.suite_for(task.problem)), finish
            except Exception as error:  # The thread must go on to other people's work.
                if may_pass(error):
                    self.queue.finish(person)
                    _later(partial(self.queue.add, person, task))
                else:
                    is_damage = isinstance(error, sqlite3.Error)
                    finish(judge_error("the database is damaged" if is_damage else str(error)))
        return None

    def _finish(self, person: str, task: _Task, packed: PackedResult) -> None:
        if packed.score is None:
            _log.error("Judge error on %s: %s", task.problem, harmless(packed.reason))
        try:
            _deliver(task, packed, is_first_try=True)
        finally:
            self.queue.finish(person)


def _deliver(task: _Task, packed: PackedResult, *, is_first_try: bool) -> None:
    try:
        task.deliver(packed)
    except Exception as error:  # The thread must go on to other people's work.
        if may_pass(error):
            _later(partial(_deliver, task, packed, is_first_try=False))
        if is_first_try:
            cause = f"{error}. It will be tried again" if may_pass(error) else type(error).__name__
            _log.error("A result could not be stored: %s.", cause)


def _later(action: Callable[[], None]) -> None:
    timer = threading.Timer(_SECONDS_BEFORE_RETRYING, action)
    timer.daemon = True
    timer.start()
