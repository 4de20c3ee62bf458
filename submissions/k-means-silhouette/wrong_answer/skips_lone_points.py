"""Marks lone points as NaN, and averages the rest."""

import numpy as np


def silhouette_score(X, labels):
    X, y = np.array(X, dtype=float), np.array(labels)
    D = np.sqrt(((X[:, None] - X) ** 2).sum(axis=2))
    s = np.zeros(len(X))
    for i in range(len(X)):
        same = y == y[i]
        if same.sum() == 1:
            s[i] = np.nan
            continue
        a = D[i, same].sum() / (same.sum() - 1)
        b = min(D[i, y == c].mean() for c in np.unique(y) if c != y[i])
        if max(a, b) > 0:
            s[i] = (b - a) / max(a, b)
    return np.nanmean(s)
