"""Forms every difference with numpy, a point at a time. It ends within a few seconds."""

import numpy as np


def k_means_assign_arrays(X, M):
    return np.array([np.linalg.norm(M - x, axis=1).argmin() for x in X])
