"""Judges whatever in a class has no stored result, and commits each result as it comes."""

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
from judge.store.ledger import Ledger
from judge.values.codec import encode
from judge.workers.jobs import Job, judge_error


class Plan(NamedTuple):
    problems: Sequence[Problem]
    seed: int
    jobs: int
    cluster: str | None


class Tally(NamedTuple):
    judged: int
    failures: list[str]  # The reason for each JE.


def store_packet(ledger: Ledger, packet: Packet) -> None:
    problem = packet.problem
    ledger.add_suite(packet.id, problem.name, problem.digest, packet.seed, encode(packet.cases))


def grade_uploads(
    uploads: Sequence[Upload], plan: Plan, ledger: Ledger, advance: Callable[[], None]
) -> Tally:
    suites: dict[str, str] = {}
    broken: dict[str, str] = {}
    packets: dict[str, bytes] = {}
    judged, failures = 0, []

    def unjudged() -> Iterator[tuple[Handin, Job]]:
        for upload in uploads:
            choices = choose_files(upload, [problem.function for problem in plan.problems])
            for problem, (submission, file, remarks, ambiguous) in zip(plan.problems, choices):
                who = upload.key, upload.student, upload.id
                handin = Handin(*who, problem.name, upload.late, file, remarks, ambiguous)
                if problem.name in broken:
                    failures.append(broken[problem.name])
                    ledger.record_download(handin, submission, "", judge_error(failures[-1]))
                elif ledger.has_result(submission, suites[problem.name]):
                    ledger.record_download(handin, submission, suites[problem.name], None)
                else:
                    yield handin, Job(suites[problem.name], submission)
                    continue
                advance()

    # The workers start while the cases are loaded.
    with _pool(plan, len(uploads), packets) as (workers, start):
        with Sandbox() as sandbox:
            sandbox.require_confinement()
            for problem in plan.problems:
                try:
                    packet = make_packet(problem, plan.seed, sandbox)
                except ProblemCodeError as error:
                    broken[problem.name] = str(error)
                else:
                    suites[problem.name], packets[packet.id] = packet.id, packet.data
                    store_packet(ledger, packet)
        for handin, job, packed in Batch[Handin](workers, start).results(unjudged()):
            ledger.record_download(handin, job.submission, job.packet, packed)
            failures += [packed.reason] * (packed.score is None)
            judged += 1
            advance()
    return Tally(judged, failures)


def _pool(
    plan: Plan, students: int, packets: dict[str, bytes]
) -> AbstractContextManager[tuple[int, Starter]]:
    if plan.cluster:
        from judge.workers.cluster import cluster_pool

        return cluster_pool(plan.cluster, packets)
    return local_pool(min(plan.jobs, students * len(plan.problems)), packets)
