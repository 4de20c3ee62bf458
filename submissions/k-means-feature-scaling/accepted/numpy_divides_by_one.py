"""Divides a constant column by 1, which leaves only rounding error."""

import numpy as np


def standardise(X):
    A = np.array(X, dtype=float)
    mean, std = A.mean(axis=0), A.std(axis=0)
    std[np.ptp(A, axis=0) == 0] = 1
    return ((A - mean) / std).tolist()
