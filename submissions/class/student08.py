import numpy as np


def k_means_assignment(points, centroids):
    X, M = np.array(points), np.array(centroids)
    return np.linalg.norm(X[:, None] - M, axis=2).argmin(axis=1)
