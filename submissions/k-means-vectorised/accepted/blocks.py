"""A Python loop over blocks of points, with 32-bit labels."""

import numpy as np


def k_means_assign_arrays(X, M):
    halves = np.einsum("jd,jd->j", M, M) / 2
    labels = np.empty(len(X), dtype=np.int32)
    for start in range(0, len(X), 256):
        labels[start : start + 256] = (X[start : start + 256] @ M.T - halves).argmax(axis=1)
    return labels
