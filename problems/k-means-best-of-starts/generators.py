"""Cases in which one start alone ends well, which uniform draws would seldom give."""

import importlib
import math

fairness = importlib.import_module("k-means-best-of-starts.fairness")
reference = importlib.import_module("k-means-best-of-starts.reference")

WORSE = 1.02  # Clear of the checker's margin.


def blobs(rng, n, k, s, d):
    """Any starts. There are more blobs than centroids, which makes for local minima."""
    centres = [[rng.randint(-60, 60) for _ in range(d)] for _ in range(k + 2)]
    points = [[x + rng.randint(-9, 9) for x in rng.choice(centres)] for _ in range(n)]
    return points, [rng.sample(points, k) for _ in range(s)]


def one_good_start(rng, n, k, s, d):
    points, good, poor, _ = _find(rng, n, k, s, d)
    poor.insert(rng.randrange(s), good)
    return points, poor


def good_start_last(rng, n, k, s, d):
    points, good, poor, _ = _find(rng, n, k, s, d)
    return points, [*poor, good]


def fractions(rng, n, k, s, d):
    """The same, shrunk until the fractions decide."""
    points, starts = one_good_start(rng, n, k, s, d)
    return _shrink(points), [_shrink(start) for start in starts]


def squares_decide(rng, n, k, s, d):
    """A poor start ends with the lowest sum of plain distances."""
    while True:
        points, good, poor, endings = _find(rng, n, k, s, d)
        sums = [
            sum(math.dist(point, centroids[label]) for point, label in zip(points, labels))
            for labels, centroids in endings
        ]
        if min(sums) < sums[0]:
            poor.insert(rng.randrange(s), good)
            return points, poor


def _find(rng, n, k, s, d):
    """Points, a good start, s - 1 poor ones, and how each ends. Needs 2 <= k < n."""
    while True:
        points, starts = blobs(rng, n, k, 2 * s + 2, d)
        runs = [
            (steps[-1], start) for start in starts if (steps := fairness.safe_run(points, start))
        ]
        costs = [reference.cost(points, *ending) for ending, _ in runs]
        poor = [run for run, cost in zip(runs, costs) if cost > WORSE * min(costs)]
        if runs and len(poor) >= s - 1:
            endings, chosen = zip(runs[costs.index(min(costs))], *poor[: s - 1])
            return points, chosen[0], list(chosen[1:]), endings


def _shrink(rows):
    return [[x / 32 for x in row] for row in rows]
