"""Judges whatever in a class has no stored result, and commits the results as they come."""

import sqlite3
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from typing import NamedTuple

from judge.base.errors import ProblemCodeError
from judge.base.times import read_time
from judge.model import Assignment, Attempt, Job, Person, Problem, Submission
from judge.sandbox.sandbox import Sandbox
from judge.store.packing import PackedResult, judge_error
from judge.store.result_store import NewAttempt, ResultStore
from judge.suite.suite import make_suite
from judge.uploads.choose import Choice, choose_files
from judge.uploads.collect import Upload
from judge.workers.stream import JobStream, Starter, local_pool

_RECORDED_TOGETHER = 50
_NO_CODE = Submission("", "")


class Plan(NamedTuple):
    """What a class is graded on, and where."""

    assignment: Assignment
    problems: Sequence[Problem]
    seed: int
    jobs: int
    cluster: str | None


class ClassRun:
    """Tells `finished` of each student, in order, while later students are still judged."""

    def __init__(
        self,
        plan: Plan,
        store: ResultStore,
        advance: Callable[[int], object],
        finished: Callable[[Person], None],
    ) -> None:
        self.attempts = self.judged = 0
        self.failures: list[str] = []  # The reason for each JE.
        self._plan, self._store, self._advance, self._finished = plan, store, advance, finished
        self._suite_ids: dict[str, str] = {}
        self._broken: dict[str, PackedResult] = {}
        self._suites: dict[str, bytes] = {}
        self._unrecorded: dict[str, int] = {}  # By person, from when their upload is read.
        self._with_several = store.people_with_several_downloads()
        self._unfinished: deque[Person] = deque()

    @property
    def suite_ids(self) -> list[str]:
        return list(self._suite_ids.values())

    def run(self, uploads: Sequence[Upload]) -> None:
        self._unfinished.extend(upload.person for upload in uploads)
        with self._pool(len(uploads) * len(self._plan.problems)) as (workers, start):
            self._load_cases()  # While the workers start.
            for burst in JobStream[NewAttempt](workers, start).bursts(self._jobs(uploads)):
                if not self.failures and any(packed.score is None for _, packed in burst):
                    with Sandbox() as sandbox:  # If the cause is the machine, stop and say so.
                        sandbox.require_confinement()
                self.judged += len(burst)
                self._record([new._replace(result=packed) for new, packed in burst])

    def _pool(self, most_jobs: int) -> AbstractContextManager[tuple[int, Starter]]:
        if self._plan.cluster:
            from judge.workers.cluster import cluster_pool

            return cluster_pool(self._plan.cluster, self._suites)
        return local_pool(min(self._plan.jobs, most_jobs) or 1, self._suites)

    def _load_cases(self) -> None:
        with Sandbox() as sandbox:
            for problem in self._plan.problems:
                try:
                    suite = make_suite(problem, self._plan.seed, sandbox)
                except ProblemCodeError as error:
                    self._broken[problem.name] = judge_error(str(error))
                else:
                    self._suite_ids[problem.name], self._suites[suite.id] = (
                        suite.id,
                        suite.to_bytes(),
                    )
                    self._store.add_suite(suite)

    def _jobs(self, uploads: Sequence[Upload]) -> Iterator[tuple[NewAttempt, Job]]:
        """Records on the way whatever needs no judging."""
        settled: list[NewAttempt] = []
        for new in (new for upload in uploads for new in self._attempts_in(upload)):
            attempt, submission, packed = new
            suite = attempt.suite or ""
            if not packed and not self._store.has_result(submission, suite):
                yield new, Job(suite, submission)
            else:
                settled.append(new)
            if len(settled) >= _RECORDED_TOGETHER:
                self._record(settled)
                settled = []
        self._record(settled)

    def _attempts_in(self, upload: Upload) -> Iterator[NewAttempt]:
        """Under an assignment, each attempt that has a time is judged. Otherwise the latest is."""
        assignment, problems = self._plan.assignment, self._plan.problems
        versions = upload.over_time()[0 if assignment.name else -1 :] if upload.parts else []
        found = [
            new._replace(attempt=new.attempt._replace(received=_time_of(when, assignment.zone)))
            for when, version in reversed(versions)
            for new in self._chosen_from(version)
        ]
        counts = Counter(new.attempt.problem for new in found)
        self._advance(len(problems) - len(counts) if versions else 0)
        if versions and (upload.key in self._with_several or len(counts) < len(problems)):
            self._store.drop_downloads((upload.key, one.name, counts[one.name]) for one in problems)
        self._unrecorded[upload.key] = len(found)
        self.attempts += len(found)
        for at, new in enumerate(found):
            later = sum(one.attempt.problem == new.attempt.problem for one in found[:at])
            yield new._replace(attempt=new.attempt._replace(position=later))

    def _chosen_from(self, upload: Upload) -> Iterator[NewAttempt]:
        problems = self._plan.problems
        try:
            choices, failure = choose_files(upload, problems), None
        except Exception as error:  # Whatever one upload does, the others are graded.
            choices = [Choice(_NO_CODE)] * len(problems)
            failure = judge_error(f"The upload could not be read ({type(error).__name__}).")
        for problem, (submission, file, remarks, needs_check, is_absent) in zip(problems, choices):
            if is_absent:
                continue
            attempt = Attempt(upload.person, problem.name, upload.late, file, remarks, needs_check)
            attempt = attempt._replace(suite=self._suite_ids.get(problem.name))
            yield NewAttempt(attempt, submission, failure or self._broken.get(problem.name))

    def _record(self, attempts: Sequence[NewAttempt]) -> None:
        for attempt, _, packed in self._save(attempts):
            self._unrecorded[attempt.person.key] -= 1
            if packed and packed.score is None:
                self.failures.append(packed.reason)
        self._advance(sum(not one.attempt.position for one in attempts))
        while self._unfinished and self._unrecorded.get(self._unfinished[0].key) == 0:
            self._finished(self._unfinished.popleft())

    def _save(self, attempts: Sequence[NewAttempt]) -> Sequence[NewAttempt]:
        """Gives what was stored. One that the database refuses is stored as JE."""
        try:
            self._store.save(attempts)
        except (sqlite3.DataError, sqlite3.InterfaceError, ValueError, OverflowError) as error:
            if len(attempts) > 1:
                return [stored for one in attempts for stored in self._save([one])]
            failure = judge_error(f"The upload could not be stored ({type(error).__name__}).")
            bare = attempts[0].attempt._replace(file="", remarks=())
            attempts = [NewAttempt(bare, _NO_CODE, failure)]
            self._store.save(attempts)
        return attempts


def _time_of(text: str, zone: str) -> float | None:
    with suppress(ValueError):
        return read_time(text, zone).timestamp() if text else None
    return None
