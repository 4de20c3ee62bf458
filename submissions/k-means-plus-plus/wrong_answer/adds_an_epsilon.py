"""Avoids a zero total by adding a little to every weight."""

import math


def k_means_plus_plus(points, draws):
    n = len(points)
    chosen = []
    for u in draws:
        w = [min((math.dist(p, points[c]) for c in chosen), default=1) ** 2 for p in points]
        w = [x + 1e-12 for x in w]
        total, running = math.fsum(w), 0
        for i in range(n):
            running += w[i] / total
            if running > u:
                chosen.append(i)
                break
    return chosen
