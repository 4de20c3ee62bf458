"""Multiplies out the square without its factor of 2."""

import numpy as np


def k_means_assign_arrays(X, M):
    xx = np.sum(X**2, axis=1).reshape(-1, 1)
    mm = np.sum(M**2, axis=1).reshape(1, -1)
    return np.argmin(xx + mm - np.dot(X, M.T), axis=1)
