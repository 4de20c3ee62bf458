"""Computes in float32."""

import numpy as np


def k_means_mini_batch_step(batch, centroids, counts):
    X, C, N = np.array(batch, "float32"), np.array(centroids, "float32"), np.array(counts)
    labels = ((X[:, None] - C) ** 2).sum(axis=2).argmin(axis=1)
    for j in np.unique(labels):
        mine = X[labels == j]
        C[j] = (N[j] * C[j] + mine.sum(axis=0)) / (N[j] + len(mine))
        N[j] += len(mine)
    return C.tolist(), N.tolist()
