"""A numpy call for each pair: slow, but it must pass."""

from collections import Counter

import numpy as np


def k_means_balanced_assignment(points, centroids):
    counts, labels = Counter(), []
    for p in points:
        _, _, j = min(
            (np.linalg.norm(np.array(p) - np.array(c)), counts[j], j)
            for j, c in enumerate(centroids)
        )
        counts[j] += 1
        labels.append(j)
    return labels
