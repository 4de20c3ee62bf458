"""var in place of std."""

import numpy as np


def standardise(X):
    A = np.array(X, dtype=float)
    mean, std = A.mean(axis=0), A.var(axis=0)
    std[np.ptp(A, axis=0) == 0] = 1
    return ((A - mean) / std).tolist()
