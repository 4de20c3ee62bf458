"""Reads farthest from all as the largest total."""

import math


def k_means_reseed_empty(points, centroids, assignments):
    result = centroids[:]
    for j in sorted(set(range(len(centroids))) - set(assignments)):
        best, farthest = -1, None
        for p in points:
            gap = sum(math.dist(p, c) for c in result)
            if gap > best:
                best, farthest = gap, p
        result[j] = farthest
    return result
