"""The expansion |x|^2 + |m|^2 - 2 x.m. Returns arrays."""

import numpy as np


def k_means_mini_batch_step(batch, centroids, counts):
    X, C, N = np.array(batch, dtype=float), np.array(centroids, dtype=float), np.array(counts)
    labels = ((X * X).sum(1)[:, None] + (C * C).sum(1) - 2 * X @ C.T).argmin(1)
    sums = C * N[:, None]
    np.add.at(sums, labels, X)
    N = N + np.bincount(labels, minlength=len(C))
    return np.divide(sums, N[:, None], out=C, where=N[:, None] > 0), N
