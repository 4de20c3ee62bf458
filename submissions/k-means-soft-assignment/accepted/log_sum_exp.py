"""Stays in logarithms until the last step."""

import math


def k_means_soft_assignment(points, centroids, sigma):
    result = []
    for p in points:
        logs = [-0.5 * (math.dist(p, c) / sigma) ** 2 for c in centroids]
        top = max(logs)
        log_total = top + math.log(math.fsum(math.exp(x - top) for x in logs))
        result.append([math.exp(x - log_total) for x in logs])
    return result
