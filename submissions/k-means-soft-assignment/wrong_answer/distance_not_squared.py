"""Forgets that the norm has a square root in it."""

import numpy as np


def k_means_soft_assignment(points, centroids, sigma):
    X, M = np.array(points, dtype=float), np.array(centroids, dtype=float)
    D = np.linalg.norm(X[:, None] - M, axis=2)
    L = -D / (2 * sigma**2)
    W = np.exp(L - L.max(axis=1, keepdims=True))
    return (W / W.sum(axis=1, keepdims=True)).tolist()
