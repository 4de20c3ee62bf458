"""Treats the objective as a mean squared error."""


def k_means_wcss(points, centroids, assignments):
    errors = []
    for p, j in zip(points, assignments):
        errors.append(sum((a - b) ** 2 for a, b in zip(p, centroids[j])))
    return sum(errors) / len(errors)
