import numpy as np


def k_means_centroid_update(points, assignments, k):
    X, labels = np.array(points), np.array(assignments)
    centroids = np.zeros((k, X.shape[1]), X.dtype)
    for j in set(assignments):
        centroids[j] = X[labels == j].mean(0)
    return centroids.astype(float).tolist()
