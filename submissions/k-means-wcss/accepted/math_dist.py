"""Squares math.dist, and adds cluster by cluster with math.fsum."""

import math


def k_means_wcss(points, centroids, assignments):
    return math.fsum(
        math.dist(p, c) ** 2
        for j, c in enumerate(centroids)
        for p, a in zip(points, assignments)
        if a == j
    )
