from bisect import bisect_right
from itertools import accumulate


def k_means_plus_plus(points, draws):
    n = len(points)
    picked = [int(draws[0] * (n - 1))]
    for draw in draws[1:]:
        weights = [min(squared(point, points[j]) for j in picked) for point in points]
        totals = list(accumulate(weights if any(weights) else [1] * n))
        picked.append(bisect_right(totals, draw * totals[-1]))
    return picked


def squared(point, other):
    return sum((a - b) ** 2 for a, b in zip(point, other))
