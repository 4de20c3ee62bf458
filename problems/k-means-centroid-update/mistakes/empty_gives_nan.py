import numpy as np


def k_means_centroid_update(points, assignments, k):
    sums = np.zeros((k, len(points[0])))
    np.add.at(sums, assignments, points)
    return (sums / np.bincount(assignments, minlength=k)[:, None]).tolist()
