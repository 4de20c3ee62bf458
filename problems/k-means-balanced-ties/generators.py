"""Cases with many ties, which uniform draws would almost never give."""

import importlib

fairness = importlib.import_module("k-means-balanced-ties.fairness")

CANDIDATES = 60


def grid(rng, n, k, d):
    """Centroids on even coordinates, and points on them or halfway between them."""
    centroids = [[rng.choice((-2, 0, 2)) for _ in range(d)] for _ in range(k)]
    points = []
    for _ in range(n):
        first, second = rng.choice(centroids), rng.choice(centroids)
        halfway = [(a + b) // 2 for a, b in zip(first, second)]
        points.append(halfway if fairness.keeps_its_ties(halfway, centroids) else list(first))
    return points, centroids


def star(rng, n, k, d):
    """The middle is equally near every centroid. The other points make the sizes uneven."""
    middle = [rng.randint(-9, 9) for _ in range(d)]
    offset = [rng.randint(1, 4) for _ in range(d)]
    tied = {}  # By what the roundabout formulas make of them.
    for _ in range(CANDIDATES):
        row = [x + rng.choice((-1, 1)) * step for x, step in zip(middle, rng.sample(offset, d))]
        tied.setdefault(fairness.assignment.scores(middle, row), {})[tuple(row)] = row
    centroids = rng.choices(list(max(tied.values(), key=len).values()), k=k)
    return [list(rng.choice((middle, rng.choice(centroids)))) for _ in range(n)], centroids


def scaled_grid(rng, n, k, d):
    """A power of two keeps the ties exact."""
    scale = 2.0 ** rng.choice((-80, -40, -2, 18))
    return tuple([[x * scale for x in row] for row in rows] for rows in grid(rng, n, k, d))


def near_ties(rng, n, k, d):
    """One centroid takes every point, by less than float32 or math.isclose can tell."""
    point = [rng.randint(-9, 9) for _ in range(d)]
    centroids = [
        [x + rng.choice((-10, 10)) * (1 + rank * 1e-11) for x in point]
        for rank in rng.sample(range(k), k)
    ]
    return [point] * n, centroids
