"""Converts to float32 for speed."""

import numpy as np


def k_means_assign_arrays(X, M):
    points = np.asarray(X, dtype=np.float32)
    centres = np.asarray(M, dtype=np.float32)
    D = np.sum(points**2, axis=1)[:, None] - 2 * points @ centres.T + np.sum(centres**2, axis=1)
    return np.argmin(D, axis=1)
