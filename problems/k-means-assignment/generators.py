"""Cases that uniform draws would almost never give."""

LIMIT = 1_000_000


def ties(rng, n, k, d):
    """Several centroids lie at one distance from the first point, among farther ones."""
    middle = [rng.randint(-9, 9) for _ in range(d)]
    offset = [rng.randint(1, 5) for _ in range(d)]
    stretches = [1, 1] + [rng.choice((1, 2, 3)) for _ in range(k - 3)]
    rng.shuffle(stretches)
    centroids = [
        [x + stretch * rng.choice((-1, 1)) * step for x, step in zip(middle, rng.sample(offset, d))]
        for stretch in [2, *stretches]
    ]
    others = [[x + rng.randint(-3, 3) for x in middle] for _ in range(n - 1)]
    return [middle, *others], centroids


def one_coordinate(rng, n, k, d):
    """Point i is settled by the ith coordinate from the end, and by no other."""
    base = [rng.randint(-50, 50) for _ in range(d)]
    centroids = [[x + index for x in base] for index in range(k)]
    points = [[x + k - 1.5 for x in base] for _ in range(n)]
    for index, point in enumerate(points):
        point[-1 - index % d] += 0.5
    return points, centroids


def near_ties(rng, n, k, d):
    """The last centroid is nearest, by less than float32 or math.isclose can tell."""
    scale = 10.0 ** rng.randint(-3, 5)
    points = [[rng.uniform(-scale, scale) for _ in range(d)] for _ in range(n)]
    offset = [rng.uniform(scale, 2 * scale) for _ in range(d)]
    excess = 10.0 ** rng.randint(-12, -10)
    centroids = [
        [x + rng.choice((-1, 1)) * step * (1 + excess * rank) for x, step in zip(points[0], offset)]
        for rank in reversed(range(k))
    ]
    return points, centroids


def far_corners(rng, n, k, d):
    """Every distance is close to the greatest that the bounds allow."""
    corner = [rng.choice((-LIMIT, LIMIT)) for _ in range(d)]
    insets = [k, *rng.sample(range(k - 1), k - 2)]
    insets.insert(rng.randint(1, k - 2), k + 1)
    centroids = [[-x + inset * x // LIMIT for x in corner] for inset in insets]
    return [corner] * n, centroids


def clusters(rng, n, k, d):
    """Blobs of points. The last centroid always has one, so its index is needed."""
    centroids = [[round(rng.uniform(-100, 100), 3) for _ in range(d)] for _ in range(k)]
    points = [[round(rng.gauss(x, 40), 3) for x in rng.choice(centroids)] for _ in range(n - 1)]
    return [*points, [x + 0.5 for x in centroids[-1]]], centroids
