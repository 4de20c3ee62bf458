"""The expansion |x|^2 + |m|^2 - 2 x.m. Stops when the centroids do."""

import numpy as np


def k_means_best_of(points, starts):
    X = np.array(points, dtype=float)
    results = []
    for start in starts:
        C = np.array(start, dtype=float)
        for _ in range(300):
            labels = ((X * X).sum(1)[:, None] + (C * C).sum(1) - 2 * X @ C.T).argmin(1)
            old = C.copy()
            for j in np.unique(labels):
                C[j] = X[labels == j].mean(axis=0)
            if np.allclose(C, old):
                break
        results.append((((X - C[labels]) ** 2).sum(), labels.tolist()))
    return min(results)[1]
