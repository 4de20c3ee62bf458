"""Takes np.linalg.norm for the squared norm."""

import numpy as np


def k_means_assign_arrays(X, M):
    D = np.linalg.norm(X, axis=1)[:, None] + np.linalg.norm(M, axis=1)[None, :] - 2 * X.dot(M.T)
    return np.argmin(D, axis=1)
