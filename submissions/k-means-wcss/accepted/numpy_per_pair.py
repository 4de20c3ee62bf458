"""Slow: fills the whole table of distances, and reads one entry of each row."""

import numpy as np


def k_means_wcss(points, centroids, assignments):
    table = [[np.linalg.norm(np.array(p) - np.array(c)) for c in centroids] for p in points]
    return sum(row[j] ** 2 for row, j in zip(table, assignments))
