"""Knows only the clusters that it meets."""

from collections import defaultdict


def k_means_centroid_update(points, assignments, k):
    groups = defaultdict(list)
    for p, j in zip(points, assignments):
        groups[j].append(p)
    return [[sum(c) / len(c) for c in zip(*groups[j])] for j in sorted(groups)]
