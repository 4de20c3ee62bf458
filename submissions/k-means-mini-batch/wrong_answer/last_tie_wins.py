"""Keeps the centroids in a dict by distance, where a later one overwrites."""

import math


def k_means_mini_batch_step(batch, centroids, counts):
    C, N = [list(c) for c in centroids], list(counts)
    for p in batch:
        by_distance = {math.dist(p, c): j for j, c in enumerate(centroids)}
        j = by_distance[min(by_distance)]
        N[j] += 1
        rate = 1 / N[j]
        for t in range(len(p)):
            C[j][t] = (1 - rate) * C[j][t] + rate * p[t]
    return C, N
