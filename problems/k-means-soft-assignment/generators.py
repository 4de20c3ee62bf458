"""Cases where sigma fits the distances, so that the probabilities are not all 0 or 1."""


def _rows(rng, count, d, reach):
    return [[rng.randint(-4 * reach, 4 * reach) / 4 for _ in range(d)] for _ in range(count)]


def near(rng, n, k, d):
    """No weight underflows."""
    return _rows(rng, n, d, 3), _rows(rng, k, d, 3), rng.choice((0.75, 1.5, 2, 3, 5))


def far(rng, n, k, d):
    """The first point is far away along the first axis, where the centroids hardly differ."""
    points, centroids, sigma = near(rng, n, k, d)
    for row in centroids:
        row[0] /= 256
    points[0][0] = rng.choice((-1, 1)) * rng.randint(40, 900) * sigma
    return points, centroids, sigma


def subnormal(rng, n, k, d):
    """The plain weights are not 0 yet, but they have only a few bits left."""
    points = [[round(rng.uniform(38.3, 38.5), 3)] + [0] * (d - 1) for _ in range(n)]
    centroids = [[round(rng.uniform(0, 0.05), 3)] + [0] * (d - 1) for _ in range(k)]
    return points, centroids, 1


def scales(rng, n, k, d):
    """The probabilities of a plain case, in tiny or huge units."""
    scale = rng.choice((2**-19, 2**-14, 2**17))
    *tables, sigma = near(rng, n, k, d)
    return *([[x * scale for x in row] for row in rows] for rows in tables), sigma * scale


def sharp(rng, n, k, d):
    """Sigma is so small that the nearest centroid takes everything."""
    return _rows(rng, n, d, 100), _rows(rng, k, d, 100), 10.0 ** rng.randint(-5, -1)
