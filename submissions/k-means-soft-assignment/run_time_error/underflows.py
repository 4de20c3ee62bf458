"""Divides by a total that has underflowed to 0."""

import math


def k_means_soft_assignment(points, centroids, sigma):
    result = []
    for p in points:
        logs = [-0.5 * (math.dist(p, c) / sigma) ** 2 for c in centroids]
        w = [math.exp(x) for x in logs]
        s = sum(w)
        result.append([x / s for x in w])
    return result
