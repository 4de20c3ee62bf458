"""Takes argmin of a similarity."""

import numpy as np


def unit(A):
    norms = np.linalg.norm(A, axis=1, keepdims=True)
    return A / np.where(norms == 0, 1, norms)


def assign_by_metric(points, centroids, metric):
    X, M = np.array(points, dtype=float), np.array(centroids, dtype=float)
    if metric == "manhattan":
        return np.abs(X[:, None] - M).sum(2).argmin(1).tolist()
    return (unit(X) @ unit(M).T).argmin(1).tolist()
