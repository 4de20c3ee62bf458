"""Measures only to the clusters in use."""

import numpy as np


def k_means_reseed_empty(points, centroids, assignments):
    X, M = np.array(points, dtype=float), np.array(centroids, dtype=float)
    counts = np.bincount(assignments, minlength=len(M))
    for j in np.flatnonzero(counts == 0):
        D = (X * X).sum(1)[:, None] + (M * M).sum(1) - 2 * X @ M.T
        M[j] = X[D[:, counts > 0].min(1).argmax()]
        counts[j] = 1
    return M.tolist()
