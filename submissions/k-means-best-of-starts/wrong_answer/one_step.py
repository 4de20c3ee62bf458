"""Assigns, updates and assigns again, with no loop."""

import numpy as np


def assign(X, C):
    return np.linalg.norm(X[:, None] - C, axis=2).argmin(axis=1)


def k_means_best_of(points, starts):
    X = np.array(points, dtype=float)
    results = []
    for start in starts:
        y = assign(X, np.array(start))
        C = np.array([X[y == j].mean(axis=0) if j in y else c for j, c in enumerate(start)])
        y = assign(X, C)
        results.append((((X - C[y]) ** 2).sum(), y.tolist()))
    return min(results)[1]
