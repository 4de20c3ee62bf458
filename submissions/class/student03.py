import numpy as np


def k_means_assignment(points, centroids):
    X, M = np.array(points), np.array(centroids)
    return ((X[:, None] - M) ** 2).sum(axis=2).argmin(axis=1).tolist()
