"""Runs the update step first."""


def k_means_wcss(points, centroids, assignments):
    total = 0.0
    for j in range(len(centroids)):
        mine = [p for p, a in zip(points, assignments) if a == j]
        for column in zip(*mine):
            middle = sum(column) / len(column)
            total += sum((x - middle) ** 2 for x in column)
    return total
