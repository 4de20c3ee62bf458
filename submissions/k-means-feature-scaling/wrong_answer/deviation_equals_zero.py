"""Trusts the computed deviation to be 0."""

import numpy as np


def standardise(X):
    A = np.array(X, dtype=float)
    mean, std = A.mean(axis=0), A.std(axis=0)
    std[std == 0] = 1
    return ((A - mean) / std).tolist()
