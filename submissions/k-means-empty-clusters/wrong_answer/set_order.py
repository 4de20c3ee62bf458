"""Loops over a set, which is in order only for small indices."""

import math


def k_means_reseed_empty(points, centroids, assignments):
    result = centroids[:]
    for j in set(range(len(centroids))) - set(assignments):
        best, farthest = -1, None
        for p in points:
            gap = min(math.dist(p, c) for c in result)
            if gap > best:
                best, farthest = gap, p
        result[j] = farthest
    return result
