"""Cases with a chosen number of empty clusters."""

import math


def _case(rng, n, k, d, empty, draw):
    """Half of the cases assign each point to the nearest cluster in use, and half to any."""
    points, centroids = ([[draw() for _ in range(d)] for _ in range(count)] for count in (n, k))
    used = rng.sample(range(k), max(1, min(n, k - empty)))
    if rng.random() < 0.5:
        rest = [min(used, key=lambda j: math.dist(point, centroids[j])) for point in points]
    else:
        rest = rng.choices(used, k=n)
    return points, centroids, used + rest[len(used) :]


def one_empty(rng, n, k, d):
    if rng.random() < 0.5:
        return _case(rng, n, k, d, 1, lambda: rng.randint(-20, 20))
    return _case(rng, n, k, d, 1, lambda: rng.randint(-999, 999) / 100)


def several_empty(rng, n, k, d):
    return _case(rng, n, k, d, rng.randint(2, k - 1), lambda: rng.randint(-20, 20))


def grid(rng, n, k, d):
    return _case(rng, n, k, d, rng.randint(1, k - 1), lambda: rng.randint(-2, 2))


def scales(rng, n, k, d):
    scale = 2.0 ** rng.choice((-80, -40, -6, 13))
    return _case(rng, n, k, d, rng.randint(1, k - 1), lambda: rng.randint(-99, 99) * scale)


def large(rng, n, k, d):
    """One cluster has every point, which takes the most moves."""
    return _case(rng, n, k, d, k - 1, lambda: rng.randint(-9999, 9999) / 8)
