import numpy as np


def k_means_assignment(points, centroids):
    X, M = np.array(points), np.array(centroids)
    return [int(((M - x) ** 2).sum(axis=1).argmin()) for x in X]
