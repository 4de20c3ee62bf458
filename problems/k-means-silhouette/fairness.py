"""Keeps out every case in which square roots of the expansion could miss the tolerance."""

import importlib
import math

assignment = importlib.import_module("k-means-assignment.fairness")
reference = importlib.import_module("k-means-silhouette.reference")

TOLERANCE = 1e-6


def accept(X, labels):
    if not 2 <= len(set(labels)) <= min(20, len(X) - 1):
        return "there must be from 2 to 20 clusters, and fewer clusters than points"
    coordinates = [x for row in X for x in row]
    if any(0 < abs(x) < assignment.SMALLEST_COORDINATE for x in coordinates):
        return "the square of a coordinate may underflow"
    if all(x % 1 == 0 for x in coordinates):
        return True  # The expansion is exact on whole numbers within the bounds.
    # The worst error of |x|² + |y|² - 2x·y.
    error = (len(X[0]) + 4) * 2**-51 * max(math.hypot(*row) for row in X) ** 2
    if sum(_score_error(X, labels, index, error) for index in range(len(X))) > TOLERANCE * len(X):
        return "rounding could move the score by more than the tolerance"
    return True


def _score_error(X, labels, index, error):
    """The most that one silhouette moves, if each squared distance is off by `error`."""
    means = reference.mean_distances(X, labels, index)
    if labels[index] not in means:
        return 0
    scale = max(means.pop(labels[index]), min(means.values()))
    closest = min(math.dist(X[index], row) for other, row in enumerate(X) if other != index)
    root = math.sqrt(error)
    to_others = error / max(closest, root)
    to_itself = root / (labels.count(labels[index]) - 1)  # If the diagonal is not set to 0.
    slack = 2 * to_others + to_itself
    return slack / (scale - slack) if scale > slack else math.inf
