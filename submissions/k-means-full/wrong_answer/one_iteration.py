"""Its old centroids are a shallow copy, so they change with the new ones."""

import math


def assign(points, centroids):
    return [min(range(len(centroids)), key=lambda j: math.dist(p, centroids[j])) for p in points]


def k_means(points, centroids, max_iterations):
    centroids = [[float(x) for x in c] for c in centroids]
    for _ in range(max_iterations):
        old = centroids.copy()
        labels = assign(points, centroids)
        for j, c in enumerate(centroids):
            mine = [p for p, a in zip(points, labels) if a == j]
            for t, column in enumerate(zip(*mine)):
                c[t] = sum(column) / len(column)
        if old == centroids:
            break
    return centroids, assign(points, centroids)
