"""Passes the clear winners with numpy, and leaves close calls to the assignment step's filter."""

import importlib

import numpy as np

assignment = importlib.import_module("k-means-assignment.fairness")

MARGIN = 1e-10  # A share of the squared norms, and hundreds of times the expansion's error.


def accept(X, M):
    point_norms, centroid_norms = (X * X).sum(1), (M * M).sum(1)
    table = X @ M.T
    table *= -2
    table += centroid_norms
    margins = MARGIN * (point_norms + centroid_norms.max()) + assignment.SMALLEST_COORDINATE**2
    best = table.min(1)
    rivals = table <= (best + margins)[:, None]
    # Near 0, the expansion can go negative and have no square root.
    close_calls = (rivals.sum(1) > 1) | (best + point_norms <= margins)
    for index in np.flatnonzero(close_calls):
        point, rows = X[index].tolist(), M[rivals[index]].tolist()
        if assignment.accept_for_any_formula([point], rows) is not True:
            return f"rounding could change which centroid is nearest to point {index}"
    return True


def has_no_tie(X, M):
    return assignment.has_no_tie(X.tolist(), M.tolist())
