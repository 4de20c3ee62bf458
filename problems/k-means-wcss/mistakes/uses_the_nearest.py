import math


def k_means_wcss(points, centroids, assignments):
    return sum(min(math.dist(point, row) for row in centroids) ** 2 for point in points)
