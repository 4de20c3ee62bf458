"""Multiples of a quarter, whose distances in a first assignment are exact."""


def quarters(rng, k, n, m, d):
    return k, _rows(rng, n, d), _rows(rng, n, d), _rows(rng, m, d)


def equal_starts(rng, k, n, m, d):
    """Two centroids start together, so the later one loses every tie and is empty at first."""
    k, first, second, queries = quarters(rng, k, n, m, d)
    for points in (first, second):
        i, j = rng.sample(range(k), 2)
        points[i] = list(points[j])
    return k, first, second, queries


def _rows(rng, count, d):
    return [[rng.randint(-400, 400) / 4 for _ in range(d)] for _ in range(count)]
