"""Takes the minimum of each column."""

import numpy as np


def k_means_assign_arrays(X, M):
    D = np.add.outer((X**2).sum(axis=1), (M**2).sum(axis=1)) - 2 * np.inner(X, M)
    return np.argmin(D, axis=0)
