"""Forgets to square the norms."""

import numpy as np


def k_means_wcss(points, centroids, assignments):
    offsets = np.array(points) - np.array(centroids)[assignments]
    return np.linalg.norm(offsets, axis=1).sum()
