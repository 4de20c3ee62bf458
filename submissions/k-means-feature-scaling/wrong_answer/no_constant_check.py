"""The formula as it is written."""

import numpy as np


def standardise(X):
    A = np.array(X, dtype=float)
    mean, std = A.mean(axis=0), A.std(axis=0)
    return ((A - mean) / std).tolist()
