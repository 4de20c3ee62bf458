"""Slow: a numpy call for each point and centroid, on every draw."""

import numpy as np


def k_means_plus_plus(points, draws):
    n = len(points)
    chosen = []
    for u in draws:
        w = []
        for p in points:
            ds = [np.linalg.norm(np.array(p) - np.array(points[c])) for c in chosen]
            w.append(min(ds, default=1) ** 2)
        if sum(w) == 0:
            w = [1] * n
        total, running = sum(w), 0
        for i in range(n):
            running += w[i] / total
            if running > u:
                chosen.append(i)
                break
    return chosen
