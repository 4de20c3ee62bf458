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
from judge.course.roster import Person
from judge.model.attempt import Handin
from judge.model.problem import Problem
from judge.model.submission import Submission
from judge.report.statement import examples_of
from judge.report.style import harmless
from judge.sandbox.sandbox import Sandbox
from judge.store.connection import may_pass
from judge.store.packing import PackedResult
from judge.store.result_store import Entry, ResultStore
from judge.suite.examples import with_answered_examples
from judge.suite.suite import make_suite
from judge.web.fair_queue import MAX_WAITING, FairQueue
from judge.workers.jobs import Job, judge_error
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
    def __init__(
        self,
        store: ResultStore,
        problems: Sequence[Problem],
        seed: int,
        deadline: float | None,
        workers: int,
    ) -> None:
        self._workers = workers
        self.store, self.deadline, self._seed = store, deadline, seed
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
        if self.deadline is not None:
            self.store.mark_late_after(self.deadline, self.problems)
        history = [one for one in self.store.history() if one.handin.problem in self.problems]
        for entry in (entry for entry in history if entry.suite is None):
            self._enqueue(entry.handin.person, entry.id, entry.handin.problem)
        self.prepare_soon(*{entry.handin.problem for entry in history})
        spares = SPARES_FOR_EACH_WORKER * self._workers
        with LocalPool(self._workers, self._suites, self._next_job, spares):
            try:
                yield
            finally:
                self.queue.close()

    def submit(self, person: Person, problem: str, submission: Submission) -> int:
        """The submission is on disk by the time that this returns."""
        now = time.time()
        late = self.deadline is not None and now > self.deadline
        handin = Handin(person.key, person.name, person.id, problem, late, submission.filename)
        number = self.store.receive(handin, submission, now)
        self._enqueue(person.key, number, problem)
        return number

    def run(
        self, person: Person, problem: str, submission: Submission, arguments: bytes | None
    ) -> Run:
        run = Run(problem, arguments is not None)

        def deliver(packed: PackedResult) -> None:
            run.packed = packed
            run.done.set()

        self._runs[person.key].append(run)
        job = Job("", submission, visible_only=True, own_arguments=arguments, illustrate=True)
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

    def examples(self, problem: str) -> list[tuple[str, str]]:
        self._answered[problem] = with_answered_examples(self._answered[problem])
        return examples_of(self._answered[problem])

    def is_outdated(self, entry: Entry) -> bool:
        """Whether its result is from before a change to the problem."""
        problem = entry.handin.problem
        if entry.suite is None or problem not in self.problems:
            return False
        with suppress(InputError, JudgeError):
            if problem not in self._broken:
                return entry.suite != self.suite_for(problem)
        return True

    def _rejudge(self, problem: str, suite: str) -> None:
        """After a change to a problem. It takes its queue as one more person for each worker."""
        for entry in self.store.history():
            if entry.handin.problem == problem and entry.suite not in (None, suite):
                self._enqueue(f"rejudging {entry.id % self._workers}", entry.id, problem)

    def _enqueue(self, person: str, number: int, problem: str) -> None:
        def job() -> Job:
            return Job("", self.store.submission(number), illustrate=True)

        def settle(packed: PackedResult) -> None:
            self.store.settle(number, self._suite_ids.get(problem, ""), packed)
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
