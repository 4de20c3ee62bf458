"""Reuses the distance table of the assignment step, and ignores the assignments."""

import numpy as np


def k_means_wcss(points, centroids, assignments):
    X, M = np.array(points, dtype=float), np.array(centroids, dtype=float)
    D = ((X[:, None] - M[None]) ** 2).sum(axis=2)
    return float(D.min(axis=1).sum())
