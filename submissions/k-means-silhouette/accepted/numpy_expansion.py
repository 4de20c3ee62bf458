"""Square roots of the clipped expansion, with the diagonal left as it comes."""

import numpy as np


def silhouette_score(X, labels):
    X, y = np.array(X, dtype=float), np.array(labels)
    norms = (X * X).sum(1)
    D = np.sqrt(np.maximum(norms[:, None] + norms - 2 * X @ X.T, 0))
    s = np.zeros(len(X))
    for i in range(len(X)):
        same = y == y[i]
        if same.sum() == 1:
            continue
        a = D[i, same].sum() / (same.sum() - 1)
        b = min(D[i, y == c].mean() for c in np.unique(y) if c != y[i])
        if max(a, b) > 0:
            s[i] = (b - a) / max(a, b)
    return s.mean()
