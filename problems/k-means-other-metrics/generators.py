"""Cases for one metric at a time, and cases that uniform draws would almost never give."""

import math

METRICS = ("manhattan", "cosine")


def _rows(count, d, draw):
    return [[draw() for _ in range(d)] for _ in range(count)]


def _plain(rng, n, k, d):
    """Rows of whole numbers or of decimals, none of them zero."""

    def whole():
        return rng.choice((-1, 1)) * rng.randint(1, 9)

    def decimal():
        return rng.choice((-1, 1)) * rng.randint(1, 300) / 100

    return [_rows(count, d, rng.choice((whole, whole, decimal))) for count in (n, k)]


def manhattan(rng, n, k, d):
    return *_plain(rng, n, k, d), "manhattan"


def cosine(rng, n, k, d):
    return *_plain(rng, n, k, d), "cosine"


def manhattan_ties(rng, n, k, d):
    return *(_rows(count, d, lambda: rng.randint(-2, 2)) for count in (n, k)), "manhattan"


def cosine_ties(rng, n, k, d):
    """Each row has one or four entries of equal size, so its length is a power of two."""

    def row():
        size = 2 ** rng.randint(0, 3)
        places = rng.sample(range(d), rng.choice((1, 4)) if d >= 4 else 1)
        return [rng.choice((-size, size)) if t in places else 0 for t in range(d)]

    return [row() for _ in range(n)], [row() for _ in range(k)], "cosine"


def zero_rows(rng, n, k, d):
    """One centroid is all zeros, and sometimes a point is too."""
    points, centroids = _plain(rng, n, k, d)
    centroids[rng.randrange(k)] = [0] * d
    if rng.random() < 0.4:
        points[rng.randrange(n)] = [0] * d
    return points, centroids, "cosine"


def scales(rng, n, k, d):
    """Everything is tiny, or everything is huge."""
    scale = rng.choice((1e-30, 1e-15, 1e6))
    rows = (_rows(count, d, lambda: rng.uniform(-scale, scale)) for count in (n, k))
    return *rows, rng.choice(METRICS)


def near_ties(rng, n, k, d):
    """The last centroid is nearest, by less than float32 or math.isclose can tell."""
    metric, turn = rng.choice(METRICS), rng.uniform(0, math.tau)
    steps = [1 + rank * 1e-10 for rank in reversed(range(k))]
    x, y = math.cos(turn), math.sin(turn)
    if metric == "manhattan":
        centroids = [[x + step, y - step] for step in steps]
    else:
        centroids = [[math.cos(turn + step), math.sin(turn + step)] for step in steps]
    padding = [0] * (d - 2)
    return [[x, y, *padding]] * n, [row + padding for row in centroids], metric


def large_manhattan(rng, n, k, d):
    return *_large(rng, n, k, d), "manhattan"


def large_cosine(rng, n, k, d):
    return *_large(rng, n, k, d), "cosine"


def _large(rng, n, k, d):
    """The last point lies on the last centroid, so that index is needed."""
    points, centroids = (_rows(count, d, lambda: rng.randint(-9999, 9999) / 8) for count in (n, k))
    return [*points[:-1], list(centroids[-1])], centroids
