"""Steps towards the batch mean at the rate for one point."""

import numpy as np


def k_means_mini_batch_step(batch, centroids, counts):
    X, C, N = np.array(batch, dtype=float), np.array(centroids, dtype=float), np.array(counts)
    labels = ((X[:, None] - C) ** 2).sum(axis=2).argmin(axis=1)
    for j in np.unique(labels):
        mine = X[labels == j]
        N[j] += len(mine)
        C[j] += (mine.mean(axis=0) - C[j]) / N[j]
    return C.tolist(), N.tolist()
