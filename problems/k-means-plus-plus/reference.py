from bisect import bisect_right
from itertools import accumulate


def k_means_plus_plus(points, draws):
    picked = []
    weights = [1] * len(points)
    nearest = [float("inf")] * len(points)
    for draw in draws:
        totals = list(accumulate(weights))
        index = bisect_right(totals, draw * totals[-1])
        picked.append(index)
        for i, point in enumerate(points):
            distance = sum((a - b) ** 2 for a, b in zip(point, points[index]))
            nearest[i] = min(nearest[i], distance)
        weights = nearest if any(nearest) else [1] * len(points)
    return picked
