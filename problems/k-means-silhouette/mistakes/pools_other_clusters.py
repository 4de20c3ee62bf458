from math import dist
from statistics import fmean


def silhouette_score(X, labels):
    scores = []
    for point, label in zip(X, labels):
        groups = {}
        for row, other in zip(X, labels):
            groups.setdefault(other, []).append(dist(point, row))
        own = groups.pop(label)
        a = sum(own) / max(len(own) - 1, 1)
        b = fmean(distance for group in groups.values() for distance in group)
        scores.append(0 if len(own) == 1 or a == b else (b - a) / max(a, b))
    return fmean(scores)
