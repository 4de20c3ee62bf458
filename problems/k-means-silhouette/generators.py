"""Clusterings with a chosen number of clusters, which uniform labels would not give."""


def blobs(rng, n, d):
    """Overlapping clusters of unequal sizes, numbered from 0. If n > 3, no point is alone."""
    labels = _labels(rng, n)
    centres = {label: [rng.uniform(-50, 50) for _ in range(d)] for label in sorted(set(labels))}
    return [[round(rng.gauss(x, 15), 3) for x in centres[label]] for label in labels], labels


def lone_points(rng, n, d):
    X, _ = blobs(rng, n, d)
    labels = _labels(rng, n - rng.randint(1, 2), fewest=1)
    while len(labels) < n:
        labels.insert(rng.randint(0, len(labels)), max(labels) + 1)
    return X, labels


def few_places(rng, n, d):
    """Points repeat, within clusters and across them."""
    places = [[rng.randint(-5, 5) for _ in range(d)] for _ in range(2)]
    return [list(rng.choice(places)) for _ in range(n)], _labels(rng, n)


def any_labels(rng, n, d):
    X, labels = blobs(rng, n, d)
    names = rng.sample(range(100), max(labels) + 1)
    return X, [names[label] for label in labels]


def any_scale(rng, n, d):
    X, labels = blobs(rng, n, d)
    scale = rng.choice((1e-20, 1e-9, 1e-3, 5e3))
    return [[x * scale for x in row] for row in X], labels


def far_from_the_origin(rng, n, d):
    X, labels = blobs(rng, n, d)
    return [[round(x) + 999_000 for x in row] for row in X], labels


def most_clusters(rng, n, d):
    X, _ = blobs(rng, n, d)
    return X, [index % 20 for index in range(n)]


def _labels(rng, n, fewest=2):
    k = rng.randint(fewest, max(fewest, min(n // 2, 8)))
    labels = [*range(k), *range(k), *rng.choices(range(k), k=n)][:n]
    rng.shuffle(labels)
    return labels
