"""Takes the maximum of the whole table."""

import numpy as np


def k_means_soft_assignment(points, centroids, sigma):
    X, M = np.array(points, dtype=float), np.array(centroids, dtype=float)
    D = (X * X).sum(1)[:, None] + (M * M).sum(1) - 2 * X @ M.T
    L = -D / (2 * sigma**2)
    W = np.exp(L - L.max())
    return (W / W.sum(axis=1, keepdims=True)).tolist()
