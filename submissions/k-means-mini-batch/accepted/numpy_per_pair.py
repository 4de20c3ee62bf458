"""Slow: a numpy call for each pair. Returns a list in place of a tuple."""

import numpy as np


def k_means_mini_batch_step(batch, centroids, counts):
    C, N = [list(c) for c in centroids], list(counts)
    for p in batch:
        j = min(range(len(C)), key=lambda j: np.linalg.norm(np.array(p) - np.array(centroids[j])))
        N[j] += 1
        rate = 1 / N[j]
        for t in range(len(p)):
            C[j][t] = (1 - rate) * C[j][t] + rate * p[t]
    return [C, N]
