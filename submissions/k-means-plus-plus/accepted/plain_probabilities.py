"""Squares math.dist, and adds up probabilities in place of weights."""

import math


def k_means_plus_plus(points, draws):
    n = len(points)
    chosen = []
    for u in draws:
        w = [min((math.dist(p, points[c]) for c in chosen), default=1) ** 2 for p in points]
        if sum(w) == 0:
            w = [1] * n
        total, running = math.fsum(w), 0
        for i in range(n):
            running += w[i] / total
            if running > u:
                chosen.append(i)
                break
    return chosen
