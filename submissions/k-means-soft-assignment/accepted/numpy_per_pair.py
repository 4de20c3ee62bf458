"""A numpy call for each pair: slow, but it must pass."""

import numpy as np


def k_means_soft_assignment(points, centroids, sigma):
    result = []
    for p in points:
        d = np.array([np.linalg.norm(np.array(p) - np.array(c)) for c in centroids])
        w = np.exp((np.min(d) ** 2 - d**2) / (2 * sigma**2))
        result.append(list(w / np.sum(w)))
    return result
