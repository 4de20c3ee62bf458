"""Runs every iteration that the cap allows. It gives up after 10 s in case nothing stops it."""

import math
import time


def assign(points, centroids):
    return [min(range(len(centroids)), key=lambda j: math.dist(p, centroids[j])) for p in points]


def k_means(points, centroids, max_iterations):
    deadline = time.monotonic() + 10
    for _ in range(max_iterations):
        labels = assign(points, centroids)
        groups = [[p for p, a in zip(points, labels) if a == j] for j in range(len(centroids))]
        centroids = [[sum(c) / len(c) for c in zip(*g)] or m for g, m in zip(groups, centroids)]
        if time.monotonic() > deadline:
            break
    return centroids, assign(points, centroids)
