"""The root of the expansion, means by a matrix product, and a stop when the labels repeat."""

import numpy as np


def k_means(points, centroids, max_iterations):
    X, M = np.array(points, dtype=float), np.array(centroids, dtype=float)

    def assign():
        return np.sqrt((X * X).sum(1)[:, None] + (M * M).sum(1) - 2 * X @ M.T).argmin(1)

    labels = assign()
    for _ in range(max_iterations):
        member = np.arange(len(M))[:, None] == labels
        used = member.any(1)
        M[used] = (member[used] / member[used].sum(1, keepdims=True)) @ X
        before, labels = labels, assign()
        if np.array_equal(before, labels):
            break
    return M.tolist(), labels.tolist()
