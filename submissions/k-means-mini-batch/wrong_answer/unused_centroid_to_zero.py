"""Guards the division, but loses the centroid."""

import numpy as np


def k_means_mini_batch_step(batch, centroids, counts):
    X, C, N = np.array(batch, dtype=float), np.array(centroids, dtype=float), np.array(counts)
    labels = ((X * X).sum(1)[:, None] + (C * C).sum(1) - 2 * X @ C.T).argmin(1)
    sums = C * N[:, None]
    np.add.at(sums, labels, X)
    N = N + np.bincount(labels, minlength=len(C))
    return (sums / np.maximum(N, 1)[:, None]).tolist(), N.tolist()
