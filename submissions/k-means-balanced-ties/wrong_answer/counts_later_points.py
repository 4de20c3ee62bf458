"""Places the clear points first, and the tied ones afterwards."""

import numpy as np


def k_means_balanced_assignment(points, centroids):
    X, M = np.array(points, dtype=float), np.array(centroids, dtype=float)
    D = (X * X).sum(1)[:, None] + (M * M).sum(1) - 2 * X @ M.T
    near = D == D.min(1, keepdims=True)
    labels, clear = D.argmin(1), near.sum(1) == 1
    counts = np.bincount(labels[clear], minlength=len(M))
    for i in np.flatnonzero(~clear):
        labels[i] = np.where(near[i], counts, np.inf).argmin()
        counts[labels[i]] += 1
    return labels.tolist()
