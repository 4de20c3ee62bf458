def k_means_centroid_update(points, assignments, k):
    sums = [[0.0] * len(points[0])] * k
    for point, label in zip(points, assignments):
        for t, x in enumerate(point):
            sums[label][t] += x
    counts = [assignments.count(j) for j in range(k)]
    return [[x / count if count else 0.0 for x in row] for row, count in zip(sums, counts)]
