import numpy as np


def k_means_best_of(points, starts):
    points, starts = np.array(points, dtype=float), np.array(starts, dtype=float)
    tables = [run(points, start) for start in starts]
    return min(tables, key=lambda table: np.sqrt(table.min(1)).sum()).argmin(1).tolist()


def run(points, centroids):
    for _ in range(20):
        labels = squared_distances(points, centroids).argmin(1)
        for j in set(labels):
            centroids[j] = points[labels == j].mean(0)
    return squared_distances(points, centroids)


def squared_distances(points, centroids):
    return ((points[:, None] - centroids) ** 2).sum(2)
