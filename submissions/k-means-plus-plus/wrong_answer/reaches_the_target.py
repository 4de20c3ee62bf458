"""Leaves searchsorted on its default side."""

import numpy as np


def k_means_plus_plus(points, draws):
    X = np.array(points, dtype=float)
    chosen = [int(draws[0] * len(X))]
    D = np.full(len(X), np.inf)
    for u in draws[1:]:
        D = np.minimum(D, ((X - X[chosen[-1]]) ** 2).sum(axis=1))
        if D.sum() == 0:
            chosen.append(int(u * len(X)))
            continue
        chosen.append(int(np.searchsorted(np.cumsum(D / D.sum()), u)))
    return chosen
