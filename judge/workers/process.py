"""A worker process: it judges the jobs that arrive on its standard input, one at a time."""

import gc
import os
import pickle
import sys
from contextlib import suppress

from judge.base.errors import JudgeError
from judge.explain.picture import with_picture
from judge.grading.grader import Grader
from judge.model import Environment, Job, Result
from judge.sandbox.inside.wire import receive, send
from judge.sandbox.sandbox import Sandbox
from judge.store.packing import PackedResult, judge_error, pack_result
from judge.suite.suite import suite_from_bytes
from judge.values.display import abridged

_SHOWN_ITEMS = 2000


def main(parent: int, *, confined: bool) -> None:
    """Off Linux it ends when its input does, which is when the judge ends."""
    if sys.platform == "linux":
        from judge.sandbox.inside.linux import kernel

        kernel.die_with_parent()
    replies = os.dup(1)
    os.dup2(2, 1)
    graders: dict[str, Grader] = {}
    with Sandbox(confined=confined) as sandbox, suppress(EOFError, BrokenPipeError):
        sandbox.warm_up(Environment())
        gc.freeze()
        gc.set_threshold(50_000)  # Results are many small objects, with no cycles.
        while sys.platform != "linux" or os.getppid() == parent:
            pickled, suite = receive(0)
            job: Job = pickle.loads(pickled)
            try:
                if suite:
                    graders[job.suite] = Grader.for_suite(suite_from_bytes(suite), sandbox)
                packed = _judge(graders[job.suite], job)
            except JudgeError as error:
                packed = judge_error(str(error))
            send(replies, list(packed), job.suite in graders)
    os._exit(0)


def _judge(grader: Grader, job: Job) -> PackedResult:
    try:
        if job.visible_only:
            from judge.grading.tries import try_code  # Only a server's workers need it.

            result = try_code(grader, job.submission, job.own_script)
        else:
            result = grader.judge(job.submission)
        try:
            if result.from_hidden_case:
                return pack_result(_abridged(result))
            return pack_result(with_picture(grader.checks, result) if job.illustrate else result)
        except Exception:  # Whatever an odd result does to its explanation, the verdict stands.
            return pack_result(result.without_explanation())
    finally:
        grader.rest()


def _abridged(result: Result) -> Result:
    """Only staff see a hidden case, and only its start. The suite holds the whole of it."""
    if example := result.counterexample:
        with suppress(RecursionError):
            example = example._replace(
                args={name: abridged(value, _SHOWN_ITEMS) for name, value in example.args.items()},
                expected=abridged(example.expected, _SHOWN_ITEMS),
                got=abridged(example.got, _SHOWN_ITEMS),
            )
    return result._replace(counterexample=example)
