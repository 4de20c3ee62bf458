"""Runs of several iterations, which uniform draws would seldom give."""

import importlib

fairness = importlib.import_module("k-means-full.fairness")

ENOUGH = 50  # A small run settles well within this many iterations.


def whole_numbers(rng, n, k, d):
    return _grid_rows(rng, n, d, 20), _grid_rows(rng, k, d, 20), ENOUGH


def grid(rng, n, k, d):
    return _grid_rows(rng, n, d, 3), _grid_rows(rng, k, d, 3), rng.randint(0, 4)


def low_cap(rng, n, k, d):
    """The centroids start on the leftmost points, and have far to go."""
    points = _grid_rows(rng, n, d, 30)
    centroids = [list(row) for row in rng.sample(sorted(points)[:k], k)]
    return points, centroids, rng.randint(1, 3)


def tiny(rng, n, k, d):
    """Every move is below the tolerances that people choose."""
    return _placed(slow_line(rng, n, k, d), 10.0 ** -rng.randint(7, 30), 0)


def far_away(rng, n, k, d):
    """The moves are tiny beside the coordinates, so float32 and relative tolerances fail."""
    return _placed(slow_line(rng, n, k, d), 2e-3, rng.choice((-999, 999)))


def slow_line(rng, n, k, d):
    """The centroids start at one end of an evenly filled line, and creep along it."""
    points = [[round(i + rng.uniform(-0.2, 0.2), 3) for _ in range(d)] for i in range(n)]
    centroids = [[2 * j + 0.5] * d for j in range(k)]
    rng.shuffle(points)
    return points, centroids, ENOUGH


def cloud(rng, n, k, d):
    """One shapeless cloud, and as many iterations as the bound on the work allows."""
    points = [[round(rng.uniform(-1000, 1000), 3) for _ in range(d)] for _ in range(n)]
    # Each point has a neighbour, as a cluster of one would be a close call.
    points[1::2] = [[round(x * 0.99, 3) for x in row] for row in points[: n - 1 : 2]]
    centroids = [[round(rng.uniform(-200, 200), 3) for _ in range(d)] for _ in range(k)]
    return points, centroids, fairness.MOST_DISTANCES // (n * k) - 1


def two_iterations(rng, n, k, d):
    """The same number of iterations at every size, so that their cost shows."""
    return _grid_rows(rng, n, d, 1000), _grid_rows(rng, k, d, 1000), 2


def _grid_rows(rng, count, d, limit):
    return [[rng.randint(-limit, limit) for _ in range(d)] for _ in range(count)]


def _placed(arguments, scale, offset):
    *tables, max_iterations = arguments
    points, centroids = ([[offset + scale * x for x in row] for row in rows] for rows in tables)
    return points, centroids, max_iterations
