from math import dist
from statistics import fmean


def silhouette_score(X, labels):
    scores = []
    for index in range(len(X)):
        means = mean_distances(X, labels, index)
        a = means.pop(labels[index], None)  # None if the point is alone in its cluster.
        b = min(means.values())
        scores.append(0 if a is None or a == b else (b - a) / max(a, b))
    return fmean(scores)


def mean_distances(X, labels, index):
    """The mean distance from one point to the other points of each cluster."""
    distances = {}
    for other, label in enumerate(labels):
        if other != index:
            distances.setdefault(label, []).append(dist(X[index], X[other]))
    return {label: fmean(values) for label, values in distances.items()}
