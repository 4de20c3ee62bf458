"""Overwrites the distances after each pick."""

import numpy as np


def k_means_plus_plus(points, draws):
    X = np.array(points, dtype=float)
    chosen = [int(draws[0] * len(X))]
    for u in draws[1:]:
        D = ((X - X[chosen[-1]]) ** 2).sum(axis=1)
        if D.sum() == 0:
            chosen.append(int(u * len(X)))
            continue
        chosen.append(int(np.searchsorted(np.cumsum(D / D.sum()), u, side="right")))
    return chosen
