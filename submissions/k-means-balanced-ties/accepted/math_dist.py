"""One loop that keeps the best so far."""

import math


def k_means_balanced_assignment(points, centroids):
    counts = [0] * len(centroids)
    labels = []
    for p in points:
        best, nearest = math.inf, 0
        for j, c in enumerate(centroids):
            d = math.dist(p, c)
            if d < best or (d == best and counts[j] < counts[nearest]):
                best, nearest = d, j
        counts[nearest] += 1
        labels.append(nearest)
    return labels
