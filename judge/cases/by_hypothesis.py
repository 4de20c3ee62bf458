"""Draws small cases with Hypothesis, which favours repeats, zeros and bounds."""

from contextlib import suppress

import hypothesis
from hypothesis import strategies

from judge.cases import sizes as sizing
from judge.cases.collector import Collector
from judge.cases.generate import generate_arguments


class _Enough(BaseException):
    """Not an Exception, which Hypothesis would take for a failing test."""


def fill(collector: Collector, seed: str) -> None:
    domain, options = collector.domain, collector.options
    authored = domain.code.get(options["strategy"], "strategy") if "strategy" in options else None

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
            collector.offer(data.draw(authored))
        elif collector.fits(sizes := sizing.any_sizes(collector.ranges, choose)):
            if authored:
                collector.offer(data.draw(authored(**sizes)))
            else:
                collector.offer(generate_arguments(domain, options, sizes, choose))
        if collector.is_full:
            raise _Enough

    with suppress(_Enough):
        draw()
