"""Slow, with a numpy call for each pair of rows: it must pass with room to spare."""

import numpy as np


def assign(points, centroids):
    return [
        int(np.argmin([np.linalg.norm(np.array(p) - np.array(c)) for c in centroids]))
        for p in points
    ]


def k_means(points, centroids, max_iterations):
    done = 0
    old = None
    while done < max_iterations and old != centroids:
        old = centroids
        labels = assign(points, old)
        centroids = []
        for j, c in enumerate(old):
            mine = [p for p, a in zip(points, labels) if a == j]
            centroids.append(np.mean(mine, axis=0).tolist() if mine else c)
        done += 1
    return centroids, assign(points, centroids)
