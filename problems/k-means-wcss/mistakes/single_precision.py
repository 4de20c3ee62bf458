import numpy as np


def k_means_wcss(points, centroids, assignments):
    X, M = np.array(points, np.float32), np.array(centroids, np.float32)
    return float(((X - M[assignments]) ** 2).sum())
