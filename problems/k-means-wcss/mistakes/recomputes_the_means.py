import numpy as np


def k_means_wcss(points, centroids, assignments):
    X, labels = np.array(points, float), np.array(assignments)
    return sum(X[labels == j].var(0).sum() * assignments.count(j) for j in set(assignments))
