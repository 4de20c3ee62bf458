"""All three terms and a square root, with a new table at each step."""

import numpy as np


def k_means_assign_arrays(X, M):
    squares = np.sum(X**2, axis=1, keepdims=True) + np.sum(M**2, axis=1) - 2 * np.dot(X, M.T)
    return np.argmin(np.sqrt(squares), axis=1)
