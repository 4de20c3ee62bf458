"""Judges whatever in a class has no stored result, and commits each result as it comes."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from judge.classroom.batch import Batch, Starter, local_pool
from judge.errors import ProblemCodeError
from judge.graded import Handin
from judge.intake.choose import choose_files
from judge.intake.uploads import Upload
from judge.judging.packet import Packet, make_packet
from judge.problem.model import Problem
from judge.sandbox.sandbox import Sandbox
from judge.store.ledger import Entry, Ledger
from judge.store.packing import Packed
from judge.submission.model import Submission
from judge.values.codec import encode
from judge.workers.jobs import Job, judge_error


class Plan(NamedTuple):
    problems: Sequence[Problem]
    seed: int
    jobs: int
    cluster: str | None


def store_packet(ledger: Ledger, packet: Packet) -> None:
    problem = packet.problem
    ledger.add_suite(packet.id, problem.name, problem.digest, packet.seed, encode(packet.cases))


class Grading:
    def __init__(self, plan: Plan, ledger: Ledger, advance: Callable[[], None]) -> None:
        self.judged = 0
        self.failures: list[str] = []  # The reason for each JE.
        self._plan, self._ledger, self._advance = plan, ledger, advance
        self._suites: dict[str, str] = {}
        self._broken: dict[str, Packed] = {}
        self._packets: dict[str, bytes] = {}
        self._recorded: Counter[str] = Counter()

    def run(self, uploads: Sequence[Upload], finished: Callable[[list[Entry]], None]) -> None:
        """Hands on each student's entries, in order, while later students are still judged."""
        problems, waiting = self._plan.problems, deque(uploads)

        def hand_on() -> None:
            while waiting and self._recorded[waiting[0].key] == len(problems):
                person = waiting.popleft().key
                finished([self._ledger.download(person, problem.name) for problem in problems])

        with self._pool(len(uploads) * len(problems)) as (workers, start):
            self._load_cases()  # While the workers start.
            for handin, job, packed in Batch[Handin](workers, start).results(self._jobs(uploads)):
                self._record(handin, job.submission, packed)
                self.judged += 1
                hand_on()
        hand_on()

    def _pool(self, most_jobs: int) -> AbstractContextManager[tuple[int, Starter]]:
        if self._plan.cluster:
            from judge.workers.cluster import cluster_pool

            return cluster_pool(self._plan.cluster, self._packets)
        return local_pool(min(self._plan.jobs, most_jobs), self._packets)

    def _load_cases(self) -> None:
        with Sandbox() as sandbox:
            sandbox.require_confinement()
            for problem in self._plan.problems:
                try:
                    packet = make_packet(problem, self._plan.seed, sandbox)
                except ProblemCodeError as error:
                    self._broken[problem.name] = judge_error(str(error))
                else:
                    self._suites[problem.name], self._packets[packet.id] = packet.id, packet.data
                    store_packet(self._ledger, packet)

    def _jobs(self, uploads: Sequence[Upload]) -> Iterator[tuple[Handin, Job]]:
        problems = self._plan.problems
        for upload in uploads:
            choices = choose_files(upload, [problem.function for problem in problems])
            for problem, (submission, file, remarks, ambiguous) in zip(problems, choices):
                who = upload.key, upload.student, upload.id
                handin = Handin(*who, problem.name, upload.late, file, remarks, ambiguous)
                suite = self._suites.get(problem.name)
                if suite and not self._ledger.has_result(submission, suite):
                    yield handin, Job(suite, submission)
                else:
                    self._record(handin, submission, self._broken.get(problem.name))

    def _record(self, handin: Handin, submission: Submission, packed: Packed | None) -> None:
        suite = self._suites.get(handin.problem, "")
        self._ledger.record_download(handin, submission, suite, packed)
        if packed and packed.score is None:
            self.failures.append(packed.reason)
        self._recorded[handin.person] += 1
        self._advance()
