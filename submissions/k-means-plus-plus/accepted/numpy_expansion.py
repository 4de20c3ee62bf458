"""The expansion |x|^2 + |m|^2 - 2 x.m, with no clipping."""

import numpy as np


def k_means_plus_plus(points, draws):
    X = np.array(points, dtype=float)
    norms = (X * X).sum(1)
    chosen, w = [], np.ones(len(X))
    for u in draws:
        totals = np.cumsum(w if w.any() else np.ones(len(X)))
        chosen.append(np.argmax(totals > u * totals[-1]))
        w = (norms[:, None] + norms[chosen] - 2 * X @ X[chosen].T).min(1)
    return chosen
