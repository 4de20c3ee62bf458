"""Three large sums that nearly cancel: the least accurate right method."""

import numpy as np


def k_means_wcss(points, centroids, assignments):
    X, M = np.array(points, dtype=float), np.array(centroids, dtype=float)[assignments]
    return (X * X).sum() + (M * M).sum() - 2 * (X * M).sum()
