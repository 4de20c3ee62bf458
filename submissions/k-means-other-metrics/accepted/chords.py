"""Measures the cosine distance as half the squared chord on the unit sphere."""

import math


def unit(row):
    scale = 1 / math.sqrt(math.fsum(x * x for x in row))
    return [x * scale for x in row]


def assign_by_metric(points, centroids, metric):
    def distance(p, c):
        if metric == "manhattan":
            return math.fsum(abs(a - b) for a, b in zip(p, c))
        if not any(p) or not any(c):
            return 1
        return math.fsum((a - b) ** 2 for a, b in zip(unit(p), unit(c))) / 2

    return [min(range(len(centroids)), key=lambda j: distance(p, centroids[j])) for p in points]
