"""Falls back on the last point when no total exceeds the target."""

import math


def k_means_plus_plus(points, draws):
    n = len(points)
    chosen = []
    for u in draws:
        w = [min((math.dist(p, points[c]) for c in chosen), default=1) ** 2 for p in points]
        target, running = u * sum(w), 0
        for i in range(n):
            running += w[i]
            if running > target:
                break
        chosen.append(i)
    return chosen
