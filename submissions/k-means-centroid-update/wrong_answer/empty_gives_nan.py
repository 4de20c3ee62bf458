"""Takes the mean of no rows."""

import numpy as np


def k_means_centroid_update(points, assignments, k):
    points = np.array(points)
    assignments = np.array(assignments)
    return [points[assignments == j].mean(axis=0).tolist() for j in range(k)]
