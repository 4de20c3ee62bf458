"""Keeps out every fit and prediction where rounding could change a label."""

import importlib
import math

full = importlib.import_module("k-means-full.fairness")
reference = importlib.import_module("k-means-class.reference")

NO_CAP = 10**6
MARGIN = 1e-6  # Far above the rounding error of a squared distance within the bounds.


def accept(k, first, second, queries):
    return all(
        _fits_fairly(k, points) and _predicts_clearly(k, points, queries)
        for points in (first, second)
    )


def is_plain(k, first, second, queries):
    return all(
        full.has_no_tie_or_empty_cluster(points, points[:k], NO_CAP) for points in (first, second)
    )


def accept_calls(calls):
    (_, k), *later = calls
    fitted = None
    for name, *arguments in later:
        if name == "fit" and len(arguments[0]) >= k:
            fitted = arguments[0]
            if not _fits_fairly(k, fitted):
                return False
        elif name == "predict" and fitted and not _predicts_clearly(k, fitted, arguments[0]):
            return False
    return True


def _fits_fairly(k, points):
    return full.accept(points, points[:k], NO_CAP) is True


def _predicts_clearly(k, points, queries):
    centroids = reference.KMeans(k).fit(points).centroids
    tables = (sorted(math.dist(query, row) ** 2 for row in centroids) for query in queries)
    return k == 1 or all(distances[1] - distances[0] > MARGIN for distances in tables)
