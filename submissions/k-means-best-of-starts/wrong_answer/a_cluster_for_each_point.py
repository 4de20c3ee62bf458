"""Reaches J = 0 with too many clusters."""

def k_means_best_of(points, starts):
    return list(range(len(points)))
