"""Reuses the centroid update, with its zeros for an empty cluster."""

import math


def assign(points, centroids):
    return [min(range(len(centroids)), key=lambda j: math.dist(p, centroids[j])) for p in points]


def update(points, labels, k):
    groups = [[p for p, a in zip(points, labels) if a == j] for j in range(k)]
    return [[sum(p[t] for p in g) / max(len(g), 1) for t in range(len(points[0]))] for g in groups]


def k_means(points, centroids, max_iterations):
    for _ in range(max_iterations):
        new = update(points, assign(points, centroids), len(centroids))
        if new == centroids:
            break
        centroids = new
    return centroids, assign(points, centroids)
