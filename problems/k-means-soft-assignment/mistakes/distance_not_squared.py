import math


def k_means_soft_assignment(points, centroids, sigma):
    rows = []
    for point in points:
        distances = [math.dist(point, row) for row in centroids]
        shift = min(distances)
        weights = [math.exp((shift - distance) / (2 * sigma**2)) for distance in distances]
        total = sum(weights)
        rows.append([weight / total for weight in weights])
    return rows
