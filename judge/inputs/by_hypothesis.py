"""Draws cases from an author's Hypothesis strategy."""

import sys
from contextlib import suppress
from typing import Any

import hypothesis
from hypothesis import strategies

from judge.inputs import sizes as sizing
from judge.inputs.author_code import as_arguments
from judge.inputs.draw import Collector


class _Enough(BaseException):
    """Not an Exception, which Hypothesis would take for a failing test."""


def fill(collector: Collector, authored: Any, seed: str) -> None:
    """`authored` is the author's strategy, or their function from sizes to one."""
    # Hypothesis mixes in the constants of any source file outside site-packages. Without a
    # path, the judge's files are passed over, so cases do not depend on how it was installed.
    for name, module in sys.modules.items():
        if name.partition(".")[0] == "judge":
            module.__file__ = None

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=collector.tries,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(strategies.data())
    def draw(data: strategies.DataObject) -> None:
        def choose(low: int, high: int) -> int:
            return data.draw(strategies.integers(low, high))

        if isinstance(authored, strategies.SearchStrategy):
            collector.offer(as_arguments(data.draw(authored)))
        elif collector.fits(sizes := sizing.any_sizes(collector.ranges, choose)):
            collector.offer(as_arguments(data.draw(authored(**sizes))))
        if collector.is_full:
            raise _Enough

    with suppress(_Enough):
        draw()
