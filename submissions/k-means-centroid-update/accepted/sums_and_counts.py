"""The solution that the hints describe, with int zeros for an empty cluster."""


def k_means_centroid_update(points, assignments, k):
    d = len(points[0])
    sums = [[0] * d for _ in range(k)]
    counts = [0] * k
    for p, j in zip(points, assignments):
        counts[j] += 1
        for t in range(d):
            sums[j][t] += p[t]
    return [[s / c for s in row] if c else row for row, c in zip(sums, counts)]
