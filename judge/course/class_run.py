"""Judges whatever in a class has no stored result, and commits the results as they come."""

import sqlite3
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from judge.base.errors import ProblemCodeError
from judge.model.attempt import Handin
from judge.model.problem import Problem
from judge.model.submission import Submission
from judge.sandbox.sandbox import Sandbox
from judge.store.packing import PackedResult
from judge.store.result_store import Download, Entry, ResultStore
from judge.suite.suite import make_suite
from judge.uploads.choose import Choice, choose_files
from judge.uploads.collect import Upload
from judge.workers.jobs import Job, judge_error
from judge.workers.stream import JobStream, Starter, local_pool

_RECORDED_TOGETHER = 50
_NO_CODE = Submission("", "")


class Plan(NamedTuple):
    problems: Sequence[Problem]
    seed: int
    jobs: int
    cluster: str | None


class Grading:
    """Gives `finished` each student's entries, in order, while later students are still judged."""

    def __init__(
        self,
        plan: Plan,
        store: ResultStore,
        advance: Callable[[int], None],
        finished: Callable[[list[Entry]], None],
    ) -> None:
        self.judged = 0
        self.failures: list[str] = []  # The reason for each JE.
        self._plan, self._store, self._advance, self._finished = plan, store, advance, finished
        self._suite_ids: dict[str, str] = {}
        self._broken: dict[str, PackedResult] = {}
        self._suites: dict[str, bytes] = {}
        self._recorded: Counter[str] = Counter()
        self._unfinished: deque[str] = deque()

    def run(self, uploads: Sequence[Upload]) -> None:
        self._unfinished.extend(upload.key for upload in uploads)
        with self._pool(len(uploads) * len(self._plan.problems)) as (workers, start):
            self._load_cases()  # While the workers start.
            for burst in JobStream[Download](workers, start).bursts(self._jobs(uploads)):
                self.judged += len(burst)
                self._record([download._replace(packed=packed) for download, packed in burst])

    def _pool(self, most_jobs: int) -> AbstractContextManager[tuple[int, Starter]]:
        if self._plan.cluster:
            from judge.workers.cluster import cluster_pool

            return cluster_pool(self._plan.cluster, self._suites)
        return local_pool(min(self._plan.jobs, most_jobs), self._suites)

    def _load_cases(self) -> None:
        with Sandbox() as sandbox:
            sandbox.require_confinement()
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

    def _jobs(self, uploads: Sequence[Upload]) -> Iterator[tuple[Download, Job]]:
        """Records on the way whatever needs no judging."""
        settled: list[Download] = []
        for download in (download for upload in uploads for download in self._downloads(upload)):
            _, submission, suite, packed = download
            if not packed and not self._store.has_result(submission, suite):
                yield download, Job(suite, submission)
            else:
                settled.append(download)
            if len(settled) >= _RECORDED_TOGETHER:
                self._record(settled)
                settled = []
        self._record(settled)

    def _downloads(self, upload: Upload) -> Iterator[Download]:
        problems = self._plan.problems
        try:
            choices, failure = choose_files(upload, [one.function for one in problems]), None
        except Exception as error:  # Whatever one upload does, the others are graded.
            choices = [Choice(_NO_CODE)] * len(problems)
            failure = judge_error(f"The upload could not be read ({type(error).__name__}).")
        for problem, (submission, file, remarks, ambiguous) in zip(problems, choices):
            who = upload.key, upload.student, upload.id
            handin = Handin(*who, problem.name, upload.late, file, remarks, ambiguous)
            suite = self._suite_ids.get(problem.name, "")
            yield Download(handin, submission, suite, failure or self._broken.get(problem.name))

    def _record(self, downloads: Sequence[Download]) -> None:
        for handin, _, _, packed in self._save(downloads):
            self._recorded[handin.person] += 1
            if packed and packed.score is None:
                self.failures.append(packed.reason)
        self._advance(len(downloads))
        problems, unfinished = self._plan.problems, self._unfinished
        while unfinished and self._recorded[unfinished[0]] == len(problems):
            person = unfinished.popleft()
            self._finished([self._store.download(person, one.name) for one in problems])

    def _save(self, downloads: Sequence[Download]) -> Sequence[Download]:
        """Gives what was stored. One that the database refuses is stored as JE."""
        try:
            self._store.record_downloads(downloads)
        except (sqlite3.DataError, sqlite3.InterfaceError, ValueError, OverflowError) as error:
            if len(downloads) > 1:
                return [stored for one in downloads for stored in self._save([one])]
            failure = judge_error(f"The upload could not be stored ({type(error).__name__}).")
            downloads = [Download(Handin(*downloads[0].handin[:5]), _NO_CODE, "", failure)]
            self._store.record_downloads(downloads)
        return downloads
