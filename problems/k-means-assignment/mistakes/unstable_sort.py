import numpy as np


def k_means_assignment(points, centroids):
    differences = np.array(points, float)[:, None] - np.array(centroids, float)
    return np.argsort((differences**2).sum(axis=2), axis=1)[:, 0].tolist()
