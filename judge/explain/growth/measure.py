"""Runs a submission and the reference on ever larger inputs, as far as their speed allows."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from statistics import linear_regression

from judge.base.errors import JudgeError
from judge.checking.checks import Checks
from judge.explain.growth.doubling import DoublingInputs
from judge.inputs.domain import Domain
from judge.model import Curve, Growth, Program, Trend
from judge.problem import expressions
from judge.sandbox.runner import Runner

SECONDS = 5.0
_OWN_SHARE = 0.7
_CALL_SECONDS = 0.8
_LONG_ENOUGH = {"submission": 0.08, "reference": 0.012}
_TRACEABLE_SECONDS = 0.04  # Tracing memory makes a call up to ten times slower.
_TIMINGS = 2
FITTED_POINTS = 4  # The largest ones. Below them, fixed costs hide the growth.
_MIN_POINTS = 3
_MAX_BEND = 0.6


def measure_growth(checks: Checks, domain: Domain, program: Program) -> Growth:
    problem = checks.problem
    declared, generator = problem.teaching.complexity or ({}, "")
    sizes = [name for name, (least, most) in domain.sizes.items() if least < most]
    if not problem.function:
        return Growth((), declared, "Growth is measured only for a problem with a `function`.")
    if not sizes or not (domain.is_typed or generator):
        return Growth((), declared, "This problem declares no sizes, so growth cannot be measured.")
    deadline = time.monotonic() + SECONDS
    trends: list[Trend] = []
    try:
        for done, size in enumerate(sizes):
            inputs, started = DoublingInputs(problem, domain, size), time.monotonic()
            share = (deadline - started) / (len(sizes) - done)
            ours = _measure(checks, program, inputs, "submission", started + share * _OWN_SHARE)
            if not ours["time"].points and not trends:
                return Growth((), declared, "Even the smallest input gave no result to measure.")
            theirs = _measure(checks, problem.reference, inputs, "reference", started + share)
            for measure, curve in ours.items():
                intended = _expected(declared.get(measure), inputs, curve)
                trends.append(Trend(measure, size, curve, theirs[measure], intended))
    except JudgeError as error:  # Growth never changes a verdict.
        return Growth((), declared, f"No input could be made: {error}")
    return Growth(tuple(sorted(trends, key=lambda trend: trend.measure != "time")), declared)


def _measure(
    checks: Checks, program: Program, inputs: DoublingInputs, role: str, deadline: float
) -> dict[str, Curve]:
    limits = checks.problem.limits._replace(seconds=_CALL_SECONDS)
    timed: list[tuple[int, float]] = []
    traced: list[tuple[int, float]] = []
    with Runner(checks.sandbox, program, limits) as runner:
        runner.mute()
        for size in inputs.by_size:
            seconds = _best_time(runner, inputs.script(size))
            if seconds is None:
                break
            timed.append((size, seconds))
            enough = seconds > _LONG_ENOUGH[role] and len(timed) >= FITTED_POINTS
            may_stop = role == "submission" or len(timed) >= FITTED_POINTS
            late = may_stop and time.monotonic() > deadline
            if enough or late or seconds > _CALL_SECONDS / 4:
                break
        # The machine's speed drifts, so the fitted sizes are timed again, close together.
        for at in range(len(timed))[-FITTED_POINTS:] if time.monotonic() < deadline else ():
            size, seconds = timed[at]
            timed[at] = size, min(seconds, _best_time(runner, inputs.script(size)) or seconds)
        quick = [size for size, seconds in timed if seconds <= _TRACEABLE_SECONDS][-FITTED_POINTS:]
        for size in quick:
            observation = runner.run(inputs.script(size), probe="memory")
            if not observation.last.value or not observation.findings:
                break
            traced.append((size, observation.findings[0]))
    return {"time": fit(timed), "memory": fit(traced)}


def _best_time(runner: Runner, script: bytes) -> float | None:
    times: list[float] = []
    while len(times) < _TIMINGS and sum(times) < _TRACEABLE_SECONDS:
        observation = runner.run(script)
        if not observation.last.value:
            break
        times.append(observation.seconds)
    return min(times, default=None)


def _expected(formula: str | None, inputs: DoublingInputs, curve: Curve) -> float | None:
    """The declared formula's exponent, over the sizes that were fitted."""
    fitted = [size for size, _ in curve.points[-FITTED_POINTS:]]
    steps = [inputs.by_size[size] for size in fitted]
    with suppress(ArithmeticError, ValueError):
        if formula:
            values = [expressions.evaluate(formula, sizes) for sizes in steps]
            return exponent(list(zip(fitted, values)))
    return None


def fit(points: Sequence[tuple[int, float]]) -> Curve:
    last = [point for point in points if point[1] > 0][-FITTED_POINTS:]
    if len(last) < _MIN_POINTS:
        return Curve(tuple(points), None, True)
    steps = [exponent(pair) for pair in pairwise(last)]
    return Curve(tuple(points), exponent(last), max(steps) - min(steps) > _MAX_BEND)


def exponent(points: Sequence[tuple[int, float]]) -> float:
    sizes, amounts = ([math.log(point[axis]) for point in points] for axis in (0, 1))
    return linear_regression(sizes, amounts).slope
