"""Moves each mean towards each new point."""


def k_means_centroid_update(points, assignments, k):
    means = [[0.0] * len(points[0]) for _ in range(k)]
    seen = [0] * k
    for p, j in zip(points, assignments):
        seen[j] += 1
        means[j] = [m + (x - m) / seen[j] for m, x in zip(means[j], p)]
    return means
