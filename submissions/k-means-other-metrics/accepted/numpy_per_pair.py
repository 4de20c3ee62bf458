"""Several numpy calls for each pair: slow, but it must pass."""

import numpy as np


def distance(p, c, metric):
    p, c = np.array(p), np.array(c)
    if metric == "manhattan":
        return np.sum(np.abs(p - c))
    size = np.linalg.norm(p) * np.linalg.norm(c)
    return 1 - np.dot(p, c) / size if size > 0 else 1.0


def assign_by_metric(points, centroids, metric):
    return [int(np.argmin([distance(p, c, metric) for c in centroids])) for p in points]
