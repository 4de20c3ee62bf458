"""Makes its result with zeros_like, which copies the type of the points."""

import numpy as np


def k_means_centroid_update(points, assignments, k):
    data = np.array(points)
    out = np.array([np.zeros_like(data[0])] * k)
    for j in range(k):
        rows = [i for i, a in enumerate(assignments) if a == j]
        if rows:
            out[j] = np.mean(data[rows], axis=0)
    return out.tolist()
