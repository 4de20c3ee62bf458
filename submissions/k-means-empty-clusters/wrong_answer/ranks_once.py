"""Hands out the largest gaps in one go."""

import numpy as np


def k_means_reseed_empty(points, centroids, assignments):
    X, M = np.array(points, dtype=float), np.array(centroids, dtype=float)
    counts = np.bincount(assignments, minlength=len(M))
    gaps = np.linalg.norm(X[:, None] - M, axis=2).min(1)
    order = np.argsort(-gaps, kind="stable")
    for rank, j in enumerate(np.flatnonzero(counts == 0)):
        M[j] = X[order[rank % len(X)]]
    return M.tolist()
