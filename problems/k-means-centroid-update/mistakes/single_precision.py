import numpy as np


def k_means_centroid_update(points, assignments, k):
    X, labels = np.array(points, np.float32), np.array(assignments)
    centroids = np.zeros((k, X.shape[1]), np.float32)
    for j in set(assignments):
        centroids[j] = X[labels == j].mean(0)
    return centroids.tolist()
