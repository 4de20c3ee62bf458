import numpy as np


def k_means_centroid_update(points, assignments, k):
    counts = np.bincount(assignments)
    sums = np.zeros((len(counts), len(points[0])))
    np.add.at(sums, assignments, points)
    return (sums / np.maximum(counts, 1)[:, None]).tolist()
