"""Plain Python, with math.dist and running means."""

import math


def nearest(p, centroids):
    return min(range(len(centroids)), key=lambda j: math.dist(p, centroids[j]))


def k_means(points, centroids, max_iterations):
    for _ in range(max_iterations):
        new = [list(c) for c in centroids]
        seen = [0] * len(centroids)
        for p in points:
            j = nearest(p, centroids)
            seen[j] += 1
            new[j] = list(p) if seen[j] == 1 else [m + (x - m) / seen[j] for m, x in zip(new[j], p)]
        if new == centroids:
            break
        centroids = new
    return centroids, [nearest(p, centroids) for p in points]
