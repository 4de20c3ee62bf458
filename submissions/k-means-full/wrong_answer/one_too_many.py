"""Counts its iterations from 0 up to and including the cap."""

import math


def assign(points, centroids):
    return [min(range(len(centroids)), key=lambda j: math.dist(p, centroids[j])) for p in points]


def k_means(points, centroids, max_iterations):
    i, old = 0, None
    while i <= max_iterations and centroids != old:
        old, labels = centroids, assign(points, centroids)
        groups = [[p for p, a in zip(points, labels) if a == j] for j in range(len(old))]
        centroids = [[sum(c) / len(c) for c in zip(*g)] or m for g, m in zip(groups, old)]
        i += 1
    return centroids, assign(points, centroids)
