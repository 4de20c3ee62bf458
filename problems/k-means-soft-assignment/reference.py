import math


def k_means_soft_assignment(points, centroids, sigma):
    rows = []
    for point in points:
        squares = [sum((a - b) ** 2 for a, b in zip(point, row)) for row in centroids]
        # The shift gives the nearest centroid the weight 1, so the total cannot underflow.
        shift = min(squares)
        weights = [math.exp((shift - square) / (2 * sigma**2)) for square in squares]
        total = sum(weights)
        rows.append([weight / total for weight in weights])
    return rows
