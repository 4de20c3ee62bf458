import numpy as np


def k_means_centroid_update(points, assignments, k):
    X, labels = np.array(points), np.array(assignments)
    return [X[labels == j].mean(0).tolist() for j in np.unique(labels)]
