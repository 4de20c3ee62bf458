"""One matrix product, which divides before it adds."""

import numpy as np


def k_means_centroid_update(points, assignments, k):
    member = np.arange(k)[:, None] == np.array(assignments)
    weights = member / member.sum(axis=1, keepdims=True).clip(min=1)
    return (weights @ np.array(points, dtype=float)).tolist()
