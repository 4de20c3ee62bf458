import math


def k_means_soft_assignment(points, centroids, sigma):
    rows = []
    for point in points:
        squares = [sum((a - b) ** 2 for a, b in zip(point, row)) for row in centroids]
        weights = [math.exp(-square / (2 * sigma**2)) for square in squares]
        total = sum(weights) + 1e-12
        rows.append([weight / total for weight in weights])
    return rows
