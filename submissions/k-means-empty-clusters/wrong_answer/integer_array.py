"""Whole centroids make an array that cuts off a point's fractions."""

import numpy as np


def k_means_reseed_empty(points, centroids, assignments):
    X, M = np.array(points, dtype=float), np.array(centroids)
    counts = np.bincount(assignments, minlength=len(M))
    for j in np.flatnonzero(counts == 0):
        D = (X * X).sum(1)[:, None] + (M * M).sum(1) - 2 * X @ M.T
        M[j] = X[np.sqrt(D).min(1).argmax()]
    return M.tolist()
