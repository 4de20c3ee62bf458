"""Slow and exact: a scan and a statistics.mean for each coordinate of each cluster."""

from statistics import mean


def k_means_centroid_update(points, assignments, k):
    n, d = len(points), len(points[0])
    return [
        [float(mean([points[i][t] for i in range(n) if assignments[i] == j] or [0])) for t in range(d)]
        for j in range(k)
    ]
