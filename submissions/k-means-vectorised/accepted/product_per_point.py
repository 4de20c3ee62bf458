"""A Python loop with one product of a matrix and a vector for each point."""

import numpy as np


def k_means_assign_arrays(X, M):
    norms = (M**2).sum(axis=1)
    return np.array([np.argmin(x @ x + norms - 2 * (M @ x)) for x in X])
