import numpy as np


def k_means(points, centroids, max_iterations):
    X, M = np.array(points, float), np.array(centroids, float)
    for _ in range(max_iterations):
        labels, old = assign(X, M), M.copy()
        for j in set(labels):
            M[j] = X[labels == j].mean(0)
        if np.allclose(M, old):
            break
    return M.tolist(), assign(X, M).tolist()


def assign(X, M):
    return ((X[:, None] - M) ** 2).sum(2).argmin(1)
