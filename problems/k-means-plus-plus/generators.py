"""Cases that uniform draws would almost never give."""

import math
from itertools import accumulate


def blobs(rng, n, k, d):
    centres = [[rng.uniform(-100, 100) for _ in range(d)] for _ in range(k)]
    points = [[round(rng.gauss(x, 15), 3) for x in rng.choice(centres)] for _ in range(n)]
    return points, [rng.random() for _ in range(k)]


def few_places(rng, n, k, d):
    """There are fewer distinct points than draws, so the weights run out."""
    places = [[rng.randint(-9, 9) for _ in range(d)] for _ in range(rng.randint(1, k - 1))]
    return [list(rng.choice(places)) for _ in range(n)], [rng.random() for _ in range(k)]


def on_a_total(rng, n, k, d):
    """The second draw lands exactly on a running total. The weights add up to a power of two."""
    while True:
        offsets = [0] + [rng.randint(-4, 4) for _ in range(n - 1)]
        total = sum(offset**2 for offset in offsets)
        if total.bit_count() == 1:
            break
    rng.shuffle(offsets)
    origin = [rng.randint(-9, 9) for _ in range(d)]
    points = [list(origin) for _ in offsets]
    for point, offset in zip(points, offsets):
        point[rng.randrange(d)] += offset
    totals = accumulate((offset**2 for offset in offsets), initial=0)
    edge = rng.choice([running for running in totals if running < total])
    draws = [(offsets.index(0) + 0.5) / n, edge / total]
    return points, draws + [rng.random() for _ in range(k - 2)]


def near_a_total(rng, n, k, d):
    """The second draw misses a running total by less than float32 can tell."""
    points, draws = blobs(rng, n, k, d)
    first = points[int(draws[0] * n)]
    totals = list(accumulate(math.dist(point, first) ** 2 for point in points))
    draws[1] = abs(rng.choice(totals) / totals[-1] + rng.choice((-1e-10, 1e-10)))
    return points, draws
