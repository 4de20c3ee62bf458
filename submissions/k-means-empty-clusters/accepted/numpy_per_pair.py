"""A numpy call for each pair and each move: slow, but it must pass."""

import numpy as np


def k_means_reseed_empty(points, centroids, assignments):
    result = [list(c) for c in centroids]

    def gap(p):
        return min(np.linalg.norm(np.array(p) - np.array(c)) for c in result)

    for j in range(len(result)):
        if assignments.count(j) == 0:
            result[j] = list(max(points, key=gap))
    return result
