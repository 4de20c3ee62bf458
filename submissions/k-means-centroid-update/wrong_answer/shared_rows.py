"""Builds its table of sums by multiplying a list."""


def k_means_centroid_update(points, assignments, k):
    d = len(points[0])
    totals = [[0] * d] * k
    sizes = [0] * k
    for i in range(len(points)):
        sizes[assignments[i]] += 1
        for t in range(d):
            totals[assignments[i]][t] += points[i][t]
    result = []
    for j in range(k):
        if sizes[j] == 0:
            result.append([0.0] * d)
        else:
            result.append([total / sizes[j] for total in totals[j]])
    return result
