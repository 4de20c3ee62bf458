"""Returns the labels that the last update used."""

import numpy as np


def k_means(points, centroids, max_iterations):
    X, M = np.array(points, dtype=float), np.array(centroids, dtype=float)
    labels = np.zeros(len(X), dtype=int)
    for _ in range(max_iterations):
        labels = np.linalg.norm(X[:, None] - M, axis=2).argmin(axis=1)
        old = M
        M = np.array([X[labels == j].mean(axis=0) if j in labels else M[j] for j in range(len(M))])
        if (old == M).all():
            break
    return M.tolist(), labels.tolist()
