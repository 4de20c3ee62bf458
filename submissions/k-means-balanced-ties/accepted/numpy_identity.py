"""All distances by the expansion, then one pass for the ties."""

import numpy as np


def k_means_balanced_assignment(points, centroids):
    X, M = np.array(points, dtype=float), np.array(centroids, dtype=float)
    D = (X * X).sum(1)[:, None] + (M * M).sum(1) - 2 * X @ M.T
    counts = np.zeros(len(M), dtype=int)
    labels = []
    for row in D:
        near = np.flatnonzero(row == row.min())
        j = near[counts[near].argmin()]
        counts[j] += 1
        labels.append(int(j))
    return labels
