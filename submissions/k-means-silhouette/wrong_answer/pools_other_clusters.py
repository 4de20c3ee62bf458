"""Takes b over every point outside the cluster."""

import numpy as np


def silhouette_score(X, labels):
    X, y = np.array(X, dtype=float), np.array(labels)
    D = np.sqrt(((X[:, None] - X) ** 2).sum(axis=2))
    s = np.zeros(len(X))
    for i in range(len(X)):
        same = y == y[i]
        if same.sum() == 1:
            continue
        a = D[i, same].sum() / (same.sum() - 1)
        b = D[i, ~same].mean()
        if max(a, b) > 0:
            s[i] = (b - a) / max(a, b)
    return s.mean()
