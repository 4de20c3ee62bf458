"""Tests for convergence with np.allclose."""

import numpy as np


def k_means(points, centroids, max_iterations):
    X, M = np.array(points, dtype=float), np.array(centroids, dtype=float)
    for _ in range(max_iterations):
        labels = np.linalg.norm(X[:, None] - M, axis=2).argmin(axis=1)
        old = M
        M = np.array([X[labels == j].mean(axis=0) if j in labels else M[j] for j in range(len(M))])
        if np.allclose(old, M):
            break
    return M.tolist(), np.linalg.norm(X[:, None] - M, axis=2).argmin(axis=1).tolist()
