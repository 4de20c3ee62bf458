"""Dodges the division by zero with an epsilon."""


def k_means_centroid_update(points, assignments, k):
    result = []
    for j in range(k):
        mine = [p for p, a in zip(points, assignments) if a == j]
        result.append([sum(p[t] for p in mine) / (len(mine) + 1e-8) for t in range(len(points[0]))])
    return result
